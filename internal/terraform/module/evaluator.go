package module

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/tfwrap/tfwrap/internal/sys/files"
)

// A few lines of HCL can describe a value that fills any memory. Past these limits values are unknown.
const (
	// Sizes count a string's bytes, and partSize for each value.
	partSize      = 32
	maxValueSize  = 1 << 20
	maxTotalSize  = 32 << 20
	maxReferences = 1000 // in one chain of locals, variables and outputs
	// maxDuration is the backstop for what sizes do not catch, such as arithmetic on 1e999999999.
	maxDuration = 10 * time.Second
)

// evaluator holds what the evaluation of all modules shares.
type evaluator struct {
	Options
	functions func() map[string]function.Function
	inputs    func() inputs

	mu        sync.Mutex
	abandoned bool
	spent     int
	depth     int
}

func newEvaluator(opts Options) *evaluator {
	e := &evaluator{Options: opts}
	e.functions = sync.OnceValue(func() map[string]function.Function { return functions(opts) })
	e.inputs = sync.OnceValue(func() inputs { return readInputs(opts) })
	return e
}

// guard runs one evaluation at a time, and gives an unknown value for one that panics or does not
// end. Such a one cannot be stopped and still owns the scopes, so no other may follow it.
func (e *evaluator) guard(evaluate func() cty.Value) Value {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.abandoned {
		return Value{cty.DynamicVal}
	}
	result := make(chan cty.Value, 1)
	go func() {
		defer func() {
			if recover() != nil {
				result <- cty.DynamicVal
			}
		}()
		result <- evaluate()
	}()
	select {
	case value := <-result:
		return Value{value}
	case <-time.After(maxDuration):
		e.abandoned = true
		return Value{cty.DynamicVal}
	}
}

// charge returns a value if it is within the limits, and an unknown one otherwise.
func (e *evaluator) charge(value cty.Value) cty.Value {
	if e.spent > maxTotalSize {
		return cty.DynamicVal
	}
	size := sizeOf(value, maxValueSize)
	e.spent += min(size, maxValueSize)
	if size > maxValueSize {
		return cty.DynamicVal
	}
	return value
}

// sizeOf stops counting once it has passed limit.
func sizeOf(value cty.Value, limit int) int {
	size := partSize
	switch {
	case !value.IsKnown(), value.IsNull():
	case value.Type() == cty.String:
		size += len(value.AsString())
	case absurdNumber(value):
		size += limit
	case value.CanIterateElements():
		for _, item := range value.Elements() {
			if size += sizeOf(item, limit-size); size > limit {
				break
			}
		}
	}
	return size
}

// absurdNumber reports whether a known value is a number whose digits would take long to write.
func absurdNumber(value cty.Value) bool {
	const maxExponent = 4096
	if value.Type() != cty.Number {
		return false
	}
	exponent := value.AsBigFloat().MantExp(nil)
	return exponent > maxExponent || exponent < -maxExponent
}

// metered is an expression whose every result is charged. It embeds parentheses so that HCL's
// walks still reach what is inside.
type metered struct {
	*hclsyntax.ParenthesesExpr
	eval *evaluator
}

func (m metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if m.eval.spent > maxTotalSize {
		return cty.DynamicVal, nil
	}
	value, diags := m.Expression.Value(ctx)
	return m.eval.charge(value), diags
}

// prepare meters the places where an expression repeats or joins values, and returns the functions
// that it calls. One that is not implemented here gives an unknown value: an error would send try()
// on to its next argument, and so give a wrong one.
func (e *evaluator) prepare(expr hclsyntax.Expression) map[string]function.Function {
	meter := func(part *hclsyntax.Expression) {
		if _, done := (*part).(metered); !done {
			*part = metered{&hclsyntax.ParenthesesExpr{Expression: *part, SrcRange: (*part).Range()}, e}
		}
	}
	called := map[string]function.Function{}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.ForExpr:
			meter(&node.CollExpr)
			meter(&node.ValExpr)
		case *hclsyntax.TemplateExpr:
			for i := 0; i < len(node.Parts) && !node.IsStringLiteral(); i++ {
				meter(&node.Parts[i])
			}
		case *hclsyntax.FunctionCallExpr:
			for i := range node.Args {
				meter(&node.Args[i])
			}
			implementation, ok := e.functions()[node.Name]
			if !ok {
				implementation = variadic(unknownResult)
			}
			called[node.Name] = implementation
		}
		return nil
	})
	return called
}

// relative returns a directory as path.module has it.
func (e *evaluator) relative(dir string) string {
	root := e.Dir
	if relative, err := filepath.Rel(root, dir); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	if relative, err := filepath.Rel(files.Physical(root), dir); err == nil {
		return relative
	}
	return dir
}
