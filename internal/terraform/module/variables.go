package module

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// inputs are the values that the root module's variables are given.
type inputs struct {
	byName map[string]input
	// unreadable says that a file could have set any variable that nothing later did.
	unreadable bool
}

// input is an expression from a file or, if expr is nil, text whose meaning the variable's type decides.
type input struct {
	expr hclsyntax.Expression
	text string
}

// readInputs takes the sources in Terraform's order, the weakest first.
func readInputs(opts Options) inputs {
	in := inputs{byName: map[string]input{}}
	for _, entry := range opts.Env {
		if assignment, ok := strings.CutPrefix(entry, "TF_VAR_"); ok {
			in.assign(assignment)
		}
	}
	for _, name := range automaticFiles(opts.Dir) {
		in.readFile(filepath.Join(opts.Dir, name))
	}
	for _, flag := range opts.Inv.Flags {
		switch flag.Name {
		case "var":
			in.assign(flag.Value)
		case "var-file":
			in.readFile(args.Resolve(opts.Dir, flag.Value))
		}
	}
	if plan := opts.Inv.SavedPlan(); plan != "" {
		for name, value := range plannedVariables(args.Resolve(opts.Dir, plan)) {
			in.byName[name] = input{expr: &hclsyntax.LiteralValueExpr{Val: value}}
		}
	}
	return in
}

func automaticFiles(dir string) []string {
	var first, then []string
	entries, _ := os.ReadDir(dir) // sorted; the error is reported with the configuration
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case name == "terraform.tfvars":
			first = append(first, entry.Name())
		case strings.HasSuffix(name, ".auto.tfvars"):
			then = append(then, entry.Name())
		}
	}
	return append(first, then...)
}

func (in *inputs) assign(assignment string) {
	if name, text, ok := strings.Cut(assignment, "="); ok {
		in.byName[name] = input{text: text}
	}
}

func (in *inputs) readFile(path string) {
	body, fault := parseFile(path, path, valuesSyntax)
	if fault != nil || body == nil {
		clear(in.byName)
		in.unreadable = true
		return
	}
	for name, attribute := range body.Attributes {
		in.byName[name] = input{expr: attribute.Expr}
	}
}

func (s *scope) variable(name string) cty.Value {
	block := s.config.named["variable."+name]
	if block == nil {
		return cty.DynamicVal
	}
	kind, defaults := variableType(block.Body)
	value, given := s.given(name, kind.IsPrimitiveType() || argument(block.Body, "type") == nil)
	if !given || value.IsNull() && literal(block.Body, "nullable").String() == "false" {
		fallback := argument(block.Body, "default")
		if fallback == nil {
			return cty.DynamicVal
		}
		value = s.evaluate(fallback, nil)
	}
	if defaults != nil && !value.IsNull() {
		value = defaults.Apply(value)
	}
	converted, err := convert.Convert(value, kind)
	if err != nil {
		return cty.DynamicVal
	}
	return s.eval.charge(converted)
}

// given returns what a variable is set to. plain says that text is a string, and not an expression.
func (s *scope) given(name string, plain bool) (cty.Value, bool) {
	if s.parent != nil {
		expr := argument(s.call.Body, name)
		if expr == nil {
			return cty.NilVal, false
		}
		return s.parent.evaluate(expr, nil), true
	}
	all := s.eval.inputs()
	switch in, ok := all.byName[name]; {
	case !ok:
		return cty.DynamicVal, all.unreadable
	case in.expr != nil:
		return s.evaluate(in.expr, nil), true
	case plain:
		return cty.StringVal(in.text), true
	default:
		return s.evaluate(parseExpression(in.text), nil), true
	}
}

func variableType(body *hclsyntax.Body) (cty.Type, *typeexpr.Defaults) {
	if expr := argument(body, "type"); expr != nil {
		if kind, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr); !diags.HasErrors() {
			return kind, defaults
		}
	}
	return cty.DynamicPseudoType, nil
}
