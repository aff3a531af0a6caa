package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfwrap/tfwrap/internal/sys/nesting"
)

// maxNesting is ten times what the formats need. The parser recurses, so it is checked beforehand.
const maxNesting = 32

// decoder reads a file's syntax tree, and keeps the mistake that comes first in the file.
// It evaluates nothing, so that no file can make it spend time or memory beyond the file's size.
type decoder struct {
	path    string
	line    int
	problem string
}

// schema says what a body may hold, and what to do with each part.
type schema struct {
	settings settings
	// blocks have no label, and each may be there once. Named ones have one label.
	blocks blocks
	named  named
}

type (
	settings = map[string]func(hcl.Expression)
	blocks   = map[string]func(*hclsyntax.Block)
	named    = map[string]func(string, *hclsyntax.Block)
)

// decodeFile parses a file and hands its body to read.
func decodeFile(path string, read func(*decoder, *hclsyntax.Body)) error {
	text, err := ReadText(path)
	if err != nil {
		return err
	}
	d := &decoder{path: path}
	if body := d.parse([]byte(text + "\n")); body != nil {
		read(d, body)
	}
	if d.problem != "" {
		return Mistake(path, d.line, d.problem)
	}
	return nil
}

func (d *decoder) fail(at hcl.Range, format string, args ...any) {
	if d.problem == "" || at.Start.Line < d.line {
		d.line, d.problem = at.Start.Line, fmt.Sprintf(format, args...)
	}
}

// require reports a missing part only if nothing else is wrong, since that is often its misspelling.
func (d *decoder) require(ok bool, block *hclsyntax.Block, what string) {
	if !ok && d.problem == "" {
		d.fail(block.TypeRange, "this %s block needs %s", block.Type, what)
	}
}

func (d *decoder) parse(src []byte) *hclsyntax.Body {
	tokens, diags := hclsyntax.LexConfig(src, d.path, hcl.InitialPos)
	if !diags.HasErrors() {
		if at, tooDeep := nesting.Exceeds(tokens, maxNesting); d.checkTokens(tokens) && tooDeep {
			d.fail(at, "nested deeper than the limit of %d levels", maxNesting)
		}
		if d.problem != "" {
			return nil
		}
		var file *hcl.File
		if file, diags = hclsyntax.ParseConfig(src, d.path, hcl.InitialPos); !diags.HasErrors() {
			return file.Body.(*hclsyntax.Body)
		}
	}
	d.fail(*diags[0].Subject, "%s: %s", diags[0].Summary, strings.Join(strings.Fields(diags[0].Detail), " "))
	return nil
}

// checkTokens reports whether the file holds plain values only, without operators or calls.
func (d *decoder) checkTokens(tokens hclsyntax.Tokens) bool {
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenNumberLit:
			if strings.Trim(string(token.Bytes), "0123456789") != "" || len(token.Bytes) > 18 {
				d.fail(token.Range, "put this value in double quotes")
			}
		case hclsyntax.TokenLessThan:
			d.fail(token.Range, "unexpected <: a constraint needs double quotes, and a merge conflict needs resolving")
		case hclsyntax.TokenIdent, hclsyntax.TokenEqual, hclsyntax.TokenColon, hclsyntax.TokenComma,
			hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenTemplateInterp,
			hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenTemplateSeqEnd,
			hclsyntax.TokenOQuote, hclsyntax.TokenCQuote, hclsyntax.TokenQuotedLit,
			hclsyntax.TokenOHeredoc, hclsyntax.TokenCHeredoc, hclsyntax.TokenStringLit,
			hclsyntax.TokenComment, hclsyntax.TokenNewline, hclsyntax.TokenEOF:
		default:
			d.fail(token.Range, "unexpected %q: values are plain, without operators or functions, and text needs double quotes", token.Bytes)
		}
		if d.problem != "" {
			return false
		}
	}
	return true
}

func (d *decoder) body(body *hclsyntax.Body, s schema) {
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if attr := body.Attributes[name]; s.settings[name] != nil {
			s.settings[name](attr.Expr)
		} else {
			d.fail(attr.NameRange, "%s", s.explain(name))
		}
	}
	seen := map[string]int{}
	for _, block := range body.Blocks {
		switch {
		case s.blocks[block.Type] != nil && len(block.Labels) == 0:
			d.once(seen, block.Type, block)
			s.blocks[block.Type](block)
		case s.named[block.Type] != nil && len(block.Labels) == 1:
			s.named[block.Type](block.Labels[0], block)
		default:
			d.fail(block.TypeRange, "%s", s.explain(block.Type))
		}
	}
}

// settings returns the reader of a block that holds nothing else.
func (d *decoder) settings(s settings) func(*hclsyntax.Block) {
	return func(block *hclsyntax.Block) { d.body(block.Body, schema{settings: s}) }
}

// once refuses the second block that sets the same thing. seen holds the line of each first one.
func (d *decoder) once(seen map[string]int, what string, block *hclsyntax.Block) {
	if line, twice := seen[what]; twice {
		d.fail(block.TypeRange, "%s is already set in line %d", what, line)
		return
	}
	seen[what] = block.TypeRange.Start.Line
}

// explain says what is wrong with a word that has no place, or another form, in this body.
func (s schema) explain(word string) string {
	switch {
	case s.settings[word] != nil:
		return fmt.Sprintf("%s is a setting: write %[1]s = ...", word)
	case s.blocks[word] != nil:
		return fmt.Sprintf("%s is a block without a name: write %[1]s { ... }", word)
	case s.named[word] != nil:
		return fmt.Sprintf(`%s is a block with one name: write %[1]s "NAME" { ... }`, word)
	}
	known := slices.AppendSeq(slices.AppendSeq(slices.Collect(maps.Keys(s.settings)), maps.Keys(s.blocks)), maps.Keys(s.named))
	slices.Sort(known)
	return unknown(word, known)
}

// unknown describes a word that is not among the known ones.
func unknown(word string, known []string) string {
	hint := Suggest(word, known)
	if hint == "" {
		hint = "; expected one of " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("%.40q is not known here%s", word, hint)
}
