package module

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// scope is one call of a module. All the instances that count or for_each make of it share it, so
// count.index and each are unknown.
type scope struct {
	eval     *evaluator
	config   *config
	key, dir string
	depth    int
	parent   *scope
	call     *hclsyntax.Block
	children map[string]*scope
	memo     map[string]cty.Value
}

func (s *scope) newChild(call *hclsyntax.Block, key, dir string, c *config) *scope {
	if s.children == nil {
		s.children = map[string]*scope{}
	}
	child := &scope{eval: s.eval, config: c, key: key, dir: dir, depth: s.depth + 1, parent: s, call: call}
	s.children[call.Labels[0]] = child
	return child
}

// within reports whether dir holds this module or one that led to it.
func (s *scope) within(dir string) bool {
	return s != nil && (s.dir == dir || s.parent.within(dir))
}

// address returns a name within the module as Terraform prints it.
func (s *scope) address(name string) string {
	if s.parent == nil {
		return name
	}
	return s.parent.address("module." + s.call.Labels[0] + "." + name)
}

// value evaluates an expression, which may be nil. Like object, it takes the guard, and so is for
// callers outside an evaluation.
func (s *scope) value(expr hclsyntax.Expression) Value {
	if expr == nil {
		return Value{}
	}
	return s.eval.guard(func() cty.Value { return s.evaluate(expr, nil) })
}

// evaluate works out only the values that expr refers to. bound holds the iterators of dynamic blocks.
func (s *scope) evaluate(expr hclsyntax.Expression, bound map[string]cty.Value) cty.Value {
	ctx := &hcl.EvalContext{Functions: s.eval.prepare(expr)}
	var references tree
	for _, traversal := range expr.Variables() {
		if _, isIterator := bound[traversal.RootName()]; !isIterator {
			references.put(s.resolve(traversal))
		}
	}
	ctx.Variables = references.values()
	maps.Copy(ctx.Variables, bound)
	value, diags := expr.Value(ctx)
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return s.eval.charge(value)
}

// resolve returns the value of the longest beginning of a reference that can be known.
func (s *scope) resolve(traversal hcl.Traversal) ([]string, cty.Value) {
	path := []string{traversal.RootName()}
	for _, step := range traversal[1:] {
		attribute, ok := step.(hcl.TraverseAttr)
		if !ok {
			break
		}
		path = append(path, attribute.Name)
	}
	length := 2
	if path[0] == "data" || path[0] == "module" {
		length = 3
	}
	if len(path) < length {
		return path, cty.DynamicVal
	}
	path = path[:length]
	return path, s.named(path)
}

// named remembers each value, so that the work is linear. One that depends on itself is unknown.
func (s *scope) named(path []string) cty.Value {
	key := strings.Join(path, ".")
	if value, ok := s.memo[key]; ok {
		return value
	}
	if s.eval.depth == maxReferences {
		return cty.DynamicVal
	}
	if s.memo == nil {
		s.memo = map[string]cty.Value{}
	}
	s.eval.depth++
	defer func() { s.eval.depth-- }()
	s.memo[key] = cty.DynamicVal
	s.memo[key] = s.compute(path, key)
	return s.memo[key]
}

func (s *scope) compute(path []string, key string) cty.Value {
	switch {
	case path[0] == "var":
		return s.variable(path[1])
	case path[0] == "local" && s.config.locals[path[1]] != nil:
		return s.evaluate(s.config.locals[path[1]].Expr, nil)
	case path[0] == "module":
		return s.children[path[1]].output(path[2])
	case path[0] == "data" && path[1] == "aws_eks_cluster_auth" && s.config.named[key] != nil:
		return s.clusterAuth(s.config.named[key])
	case key == "path.module":
		return cty.StringVal(s.eval.relative(s.dir))
	case key == "path.root":
		return cty.StringVal(".")
	case key == "path.cwd" && s.eval.Inv.Chdir == "":
		return cty.StringVal(s.eval.Dir)
	case key == "terraform.workspace", key == "tofu.workspace":
		return cty.StringVal(datadir.Workspace(s.eval.DataDir, s.eval.Env))
	}
	return cty.DynamicVal
}

func (s *scope) output(name string) cty.Value {
	if s == nil || s.config.named["output."+name] == nil || repeated(s.call.Body) {
		return cty.DynamicVal
	}
	expr := argument(s.config.named["output."+name].Body, "value")
	if expr == nil {
		return cty.DynamicVal
	}
	return s.evaluate(expr, nil)
}

// EKSToken stands for the token of an aws_eks_cluster_auth data source. Since it is a known value,
// it reaches a provider's configuration by exactly the ways that the real token would.
const EKSToken = "(the token of an aws_eks_cluster_auth data source)"

func (s *scope) clusterAuth(block *hclsyntax.Block) cty.Value {
	instance := cty.ObjectVal(map[string]cty.Value{
		"token": cty.StringVal(EKSToken), "id": cty.DynamicVal, "name": cty.DynamicVal, "region": cty.DynamicVal,
	})
	count := argument(block.Body, "count")
	switch {
	case !repeated(block.Body):
		return instance
	case count != nil && Of(s.evaluate(count, nil)).String() == "1":
		return cty.TupleVal([]cty.Value{instance})
	}
	return cty.DynamicVal
}

func repeated(body *hclsyntax.Body) bool {
	return argument(body, "count") != nil || argument(body, "for_each") != nil
}

// tree gathers values under their dotted names. A value hides whatever is put beneath it.
type tree struct {
	leaf     *cty.Value
	branches map[string]*tree
}

func (t *tree) put(path []string, value cty.Value) {
	for _, name := range path {
		if t.branches == nil {
			t.branches = map[string]*tree{}
		}
		if t.branches[name] == nil {
			t.branches[name] = &tree{}
		}
		t = t.branches[name]
	}
	t.leaf = &value
}

func (t *tree) values() map[string]cty.Value {
	values := make(map[string]cty.Value, len(t.branches))
	for name, branch := range t.branches {
		if branch.leaf != nil {
			values[name] = *branch.leaf
		} else {
			values[name] = cty.ObjectVal(branch.values())
		}
	}
	return values
}
