package module

import (
	"maps"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// object evaluates a block into the shape in which a provider gets it: an object of its arguments,
// with a list for each type of nested block.
func (s *scope) object(body *hclsyntax.Body) Value {
	return s.eval.guard(func() cty.Value { return cty.ObjectVal(s.fields(body, nil)) })
}

func (s *scope) fields(body *hclsyntax.Body, bound map[string]cty.Value) map[string]cty.Value {
	fields := map[string]cty.Value{}
	for name, attribute := range body.Attributes {
		template, isTemplate := attribute.Expr.(*hclsyntax.TemplateExpr)
		switch {
		case name == "on_failure": // a keyword, not an expression
			fields[name] = cty.StringVal(strings.Join(reference(attribute.Expr), "."))
		case name == "command" && isTemplate:
			fields[name] = s.sketch(template, bound)
		default:
			fields[name] = s.evaluate(attribute.Expr, bound)
		}
	}
	nested := map[string][]cty.Value{}
	for _, block := range body.Blocks {
		if kind := generatedType(block); kind == block.Type {
			nested[kind] = append(nested[kind], cty.ObjectVal(s.fields(block.Body, bound)))
		} else {
			nested[kind] = append(nested[kind], s.expand(block, bound)...)
		}
	}
	for kind, blocks := range nested {
		fields[kind] = cty.TupleVal(blocks)
	}
	return fields
}

// sketch evaluates a template with a Gap for each part that is not known, so that a command line
// can be read although one of its arguments comes from a resource.
func (s *scope) sketch(template *hclsyntax.TemplateExpr, bound map[string]cty.Value) cty.Value {
	var text strings.Builder
	for _, part := range template.Parts {
		text.WriteString(Of(s.evaluate(part, bound)).Sketch())
	}
	return s.eval.charge(cty.StringVal(text.String()))
}

// expand returns the blocks that a dynamic block makes or, if that is not known, one uncertain block.
func (s *scope) expand(block *hclsyntax.Block, outer map[string]cty.Value) []cty.Value {
	content, forEach := blocksOf(block.Body, "content"), argument(block.Body, "for_each")
	if len(content) != 1 || forEach == nil {
		return nil
	}
	iterator := block.Labels[0]
	if chosen := reference(argument(block.Body, "iterator")); len(chosen) == 1 {
		iterator = chosen[0]
	}
	bound := map[string]cty.Value{}
	maps.Copy(bound, outer)

	collection := s.evaluate(forEach, outer)
	if !Of(collection).iterable() {
		bound[iterator] = cty.DynamicVal
		fields := s.fields(content[0].Body, bound)
		fields[uncertainKey] = cty.True
		return []cty.Value{cty.ObjectVal(fields)}
	}
	var blocks []cty.Value
	for key, value := range collection.Elements() {
		bound[iterator] = cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})
		blocks = append(blocks, s.eval.charge(cty.ObjectVal(s.fields(content[0].Body, bound))))
	}
	return blocks
}

// exists reports whether a block, and each module call that leads to it, is known to have an instance.
func (s *scope) exists(body *hclsyntax.Body) bool {
	if s.parent != nil && !s.parent.exists(s.call.Body) {
		return false
	}
	if expr := argument(body, "count"); expr != nil {
		count, _ := strconv.Atoi(s.value(expr).String())
		return count > 0
	}
	if expr := argument(body, "for_each"); expr != nil {
		collection := s.value(expr)
		return collection.Known() && !collection.Unset()
	}
	for _, lifecycle := range blocksOf(body, "lifecycle") {
		if expr := argument(lifecycle.Body, "enabled"); expr != nil {
			return s.value(expr).True()
		}
	}
	return true
}
