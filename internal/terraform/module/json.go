package module

import (
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfwrap/tfwrap/internal/sys/nesting"
)

// jsonSyntax says what a JSON file's top level holds. JSON does not tell blocks from arguments.
type jsonSyntax string

const (
	configSyntax jsonSyntax = "configuration"
	valuesSyntax jsonSyntax = "values"
)

// nestedBlocks returns the blocks that matter within a kind of block, each with its number of
// labels. The others are read as arguments, which evaluate to the same shape.
func nestedBlocks(kind string) map[string]int {
	switch kind {
	case string(configSyntax):
		return map[string]int{
			"terraform": 0, "locals": 0, "import": 0, "removed": 0, "moved": 0,
			"provider": 1, "variable": 1, "output": 1, "module": 1, "check": 1,
			"resource": 2, "data": 2, "ephemeral": 2, "action": 2,
		}
	case "terraform":
		return map[string]int{"required_providers": 0, "cloud": 0, "backend": 1, "state_store": 1}
	case "state_store":
		return map[string]int{"provider": 1}
	case "resource", "data", "ephemeral", "module", "removed":
		return map[string]int{"provisioner": 1, "lifecycle": 0}
	case "check":
		return map[string]int{"data": 2}
	case "provider", "content":
		return map[string]int{"dynamic": 1}
	case "dynamic":
		return map[string]int{"content": 0}
	}
	return nil
}

func parseJSON(src []byte, shown string, syntax jsonSyntax) (*hclsyntax.Body, hcl.Diagnostics) {
	parsed, diags := hcljson.Parse(src, shown)
	if diags.HasErrors() || !json.Valid(src) {
		return nil, diags
	}
	return translateBody(parsed.Body, string(syntax))
}

func translateBody(body hcl.Body, kind string) (*hclsyntax.Body, hcl.Diagnostics) {
	var schema hcl.BodySchema
	for name, labels := range nestedBlocks(kind) {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: name, LabelNames: make([]string, labels)})
	}
	content, rest, diags := body.PartialContent(&schema)
	native := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	for _, block := range content.Blocks {
		nested, more := translateBody(block.Body, block.Type)
		diags = append(diags, more...)
		native.Blocks = append(native.Blocks,
			&hclsyntax.Block{Type: block.Type, Labels: block.Labels, Body: nested, TypeRange: block.DefRange})
	}
	// A name that comes twice is an error here, but to Terraform it may be a repeated block.
	attributes, _ := rest.JustAttributes()
	for name, attribute := range attributes {
		var expr hclsyntax.Expression
		switch value, _ := attribute.Expr.Value(nil); {
		case kind == "variable" && name == "type":
			expr = parseExpression(Of(value).String())
		case kind == "variable", kind == string(valuesSyntax):
			expr = &hclsyntax.LiteralValueExpr{Val: value}
		default:
			expr = translateExpression(attribute.Expr)
		}
		native.Attributes[name] = &hclsyntax.Attribute{Name: name, Expr: expr, SrcRange: attribute.Range}
	}
	return native, diags
}

func translateExpression(expr hcl.Expression) hclsyntax.Expression {
	if items, diags := hcl.ExprList(expr); !diags.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{}
		for _, item := range items {
			tuple.Exprs = append(tuple.Exprs, translateExpression(item))
		}
		return tuple
	}
	if pairs, diags := hcl.ExprMap(expr); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{}
		for _, pair := range pairs {
			object.Items = append(object.Items,
				hclsyntax.ObjectConsItem{KeyExpr: translateExpression(pair.Key), ValueExpr: translateExpression(pair.Value)})
		}
		return object
	}
	value, _ := expr.Value(nil)
	if value.Type() != cty.String || !strings.Contains(value.AsString(), "{") {
		return &hclsyntax.LiteralValueExpr{Val: value}
	}
	return parseWith(value.AsString(), hclsyntax.LexTemplate, hclsyntax.ParseTemplate)
}

func parseExpression(text string) hclsyntax.Expression {
	return parseWith(text, hclsyntax.LexExpression, hclsyntax.ParseExpression)
}

// parseWith returns an unknown value in place of what does not parse.
func parseWith(text string, lex nesting.Lexer, parse func([]byte, string, hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics)) hclsyntax.Expression {
	if !nesting.TooDeep([]byte(text), lex) {
		if expr, diags := parse([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
			return expr
		}
	}
	return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal}
}
