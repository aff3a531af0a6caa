// Package nesting keeps HCL's recursive parsers off the end of the stack, which no recover would survive.
package nesting

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Limit is the depth that TooDeep and JSONTooDeep allow.
const Limit = 2000

// Lexer is one of hclsyntax's Lex functions.
type Lexer func(src []byte, filename string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)

// TooDeep reports whether src is unsafe to parse or evaluate.
func TooDeep(src []byte, lex Lexer) bool {
	if !mayBeDeep(src) {
		return false
	}
	tokens, _ := lex(src, "", hcl.InitialPos)
	_, exceeds := Exceeds(tokens, Limit)
	return exceeds
}

// Exceeds returns the first place at which parsing or evaluating could recurse more than limit times.
// Each open bracket counts, and so does each operator of an expression that has not ended.
func Exceeds(tokens hclsyntax.Tokens, limit int) (hcl.Range, bool) {
	type level struct {
		depth  int
		closer hclsyntax.TokenType
		// chains is for a[0][0] and %{if}%{if}, which go on nesting after the bracket has closed.
		chains bool
	}
	depth, open := 0, []level{{}}
	for _, token := range tokens {
		inner := open[len(open)-1]
		switch closer, opens := closerOf(token.Type); {
		case opens:
			depth++
			chains := token.Type != hclsyntax.TokenOBrace && token.Type != hclsyntax.TokenOQuote &&
				token.Type != hclsyntax.TokenTemplateInterp
			open = append(open, level{depth, closer, chains})
		case token.Type == inner.closer && len(open) > 1:
			if depth, open = inner.depth, open[:len(open)-1]; !inner.chains {
				depth--
			}
		case token.Type == hclsyntax.TokenComma, token.Type == hclsyntax.TokenEqual:
			depth = inner.depth
		case strings.ContainsRune("!-+*/%?<>≤≥≠≔∧∨", rune(token.Type)):
			depth++
		}
		if depth > limit {
			return token.Range, true
		}
	}
	return hcl.Range{}, false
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
	return count > 5*Limit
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

// JSONTooDeep is TooDeep for HCL's JSON syntax.
func JSONTooDeep(src []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(src) && depth <= Limit; i++ {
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
	return depth > Limit
}
