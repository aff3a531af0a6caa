package module

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxNesting keeps HCL's recursive parser off the end of the stack, which no recover would survive.
const maxNesting = 2000

type lexer func(src []byte, filename string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// tooDeep reports whether parsing or evaluating src could recurse more than maxNesting times. Each
// open bracket counts, and so does each operator of an expression that has not ended.
func tooDeep(src []byte, lex lexer) bool {
	if !mayBeDeep(src) {
		return false
	}
	tokens, _ := lex(src, "", hcl.InitialPos)
	type level struct {
		depth  int
		closer hclsyntax.TokenType
	}
	depth, open := 0, []level{{}}
	for _, token := range tokens {
		inner := open[len(open)-1]
		switch closer, opens := closerOf(token.Type); {
		case opens:
			if token.Type != hclsyntax.TokenOBrace && token.Type != hclsyntax.TokenOQuote &&
				token.Type != hclsyntax.TokenTemplateInterp {
				depth++ // a[0][0] and %{if}%{if} go on nesting after the bracket has closed
			}
			open = append(open, level{depth + 1, closer})
			depth++
		case token.Type == inner.closer:
			depth, open = inner.depth-1, open[:len(open)-1]
		case token.Type == hclsyntax.TokenComma, token.Type == hclsyntax.TokenEqual:
			depth = inner.depth
		case strings.ContainsRune("!-+*/%?<>≤≥≠≔∧∨", rune(token.Type)):
			depth++
		}
		if depth > maxNesting {
			return true
		}
	}
	return false
}

// mayBeDeep spares nearly every file a second pass of the lexer. With fewer than this many
// brackets and operators, the stack stays far below its limit however they are arranged.
func mayBeDeep(src []byte) bool {
	count := bytes.Count(src, []byte("=="))
	for _, b := range src {
		switch b {
		case '(', '[', '{', '!', '-', '+', '*', '/', '%', '?', '<', '>', '&', '|':
			count++
		}
	}
	return count > 5*maxNesting
}

func closerOf(opener hclsyntax.TokenType) (hclsyntax.TokenType, bool) {
	switch opener {
	case hclsyntax.TokenOBrace:
		return hclsyntax.TokenCBrace, true
	case hclsyntax.TokenOBrack:
		return hclsyntax.TokenCBrack, true
	case hclsyntax.TokenOParen:
		return hclsyntax.TokenCParen, true
	case hclsyntax.TokenOQuote:
		return hclsyntax.TokenCQuote, true
	case hclsyntax.TokenOHeredoc:
		return hclsyntax.TokenCHeredoc, true
	case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		return hclsyntax.TokenTemplateSeqEnd, true
	}
	return 0, false
}

func jsonTooDeep(src []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(src) && depth <= maxNesting; i++ {
		switch b := src[i]; {
		case inString && b == '\\':
			i++
		case b == '"':
			inString = !inString
		case b < ' ':
			inString = false // as in HCL's scanner, which goes on after a string that is cut short
		case inString:
		case b == '[', b == '{':
			depth++
		case b == ']', b == '}':
			depth = max(depth-1, 0)
		}
	}
	return depth > maxNesting
}
