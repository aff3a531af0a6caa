package module

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// functions returns those of Terraform's that commands, paths, endpoints and counts are built with.
// Where Terraform's differs from cty's, only what they agree on is known.
func functions(opts Options) map[string]function.Function {
	same := variadic(func(args []cty.Value) (cty.Value, error) { return args[0], nil })
	all := map[string]function.Function{
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "sensitive": same, "nonsensitive": same,
		"chomp": stdlib.ChompFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc,
		"split": stdlib.SplitFunc, "substr": stdlib.SubstrFunc, "trim": stdlib.TrimFunc,
		"trimprefix": stdlib.TrimPrefixFunc, "trimsuffix": stdlib.TrimSuffixFunc, "trimspace": stdlib.TrimSpaceFunc,
		"regex": stdlib.RegexFunc, "regexall": small(stdlib.RegexAllFunc.Call),
		"format": small(format), "join": small(stdlib.JoinFunc.Call), "replace": small(replace),
		"coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc,
		"contains": stdlib.ContainsFunc, "distinct": small(stdlib.DistinctFunc.Call), "element": stdlib.ElementFunc,
		"flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc, "values": stdlib.ValuesFunc,
		"merge": stdlib.MergeFunc, "range": stdlib.RangeFunc, "slice": stdlib.SliceFunc,
		"sort": stdlib.SortFunc, "zipmap": stdlib.ZipmapFunc, "max": stdlib.MaxFunc, "min": stdlib.MinFunc,
		"jsondecode": small(stdlib.JSONDecodeFunc.Call), "jsonencode": stdlib.JSONEncodeFunc,
		"coalesce": variadic(coalesce), "length": variadic(length), "lookup": variadic(lookup), "one": variadic(one),
		"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number),
		"tostring": stdlib.MakeToFunc(cty.String), "tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)), "tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"startswith": predicate(strings.HasPrefix), "endswith": predicate(strings.HasSuffix),
		"strcontains": predicate(strings.Contains),
	}
	for name, implementation := range textFunctions(opts) {
		all[name] = function.New(&function.Spec{
			Params: []function.Parameter{{Type: cty.String}},
			Type:   function.StaticReturnType(cty.DynamicPseudoType),
			Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return implementation(args[0].AsString()), nil },
		})
	}
	return all
}

func textFunctions(opts Options) map[string]func(string) cty.Value {
	known := func(text []byte, err error) cty.Value {
		if err != nil {
			return cty.DynamicVal
		}
		return cty.StringVal(string(text))
	}
	return map[string]func(string) cty.Value{
		"basename":     func(path string) cty.Value { return cty.StringVal(filepath.Base(path)) },
		"dirname":      func(path string) cty.Value { return cty.StringVal(filepath.Dir(path)) },
		"abspath":      func(path string) cty.Value { return cty.StringVal(args.Resolve(opts.Dir, path)) },
		"base64decode": func(text string) cty.Value { return known(base64.StdEncoding.DecodeString(text)) },
		"base64encode": func(text string) cty.Value { return cty.StringVal(base64.StdEncoding.EncodeToString([]byte(text))) },
		"file":         func(path string) cty.Value { return known(ReadFile(opts.Env.Abs(opts.Dir, path))) },
		"fileexists": func(path string) cty.Value {
			_, err := os.Stat(opts.Env.Abs(opts.Dir, path))
			return cty.BoolVal(err == nil)
		},
		"pathexpand": func(path string) cty.Value {
			if strings.HasPrefix(path, "~") {
				path = opts.Env.Abs("", path)
			}
			return cty.StringVal(path)
		},
	}
}

type implementation func(args []cty.Value) (cty.Value, error)

// variadic makes a function that takes anything. cty turns a panic, as on too few arguments, into an error.
func variadic(call implementation) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return call(args) },
	})
}

// small limits the arguments of a function whose cost can be their square. Nothing converts them
// here, as HCL would, so a refusal does not prove an error and gives an unknown value.
func small(call implementation) function.Function {
	const maxSize = 8 << 10
	return variadic(func(args []cty.Value) (cty.Value, error) {
		if sizeOf(cty.TupleVal(args), maxSize) > maxSize {
			return cty.DynamicVal, nil
		}
		for i, arg := range args {
			if !arg.Type().IsTupleType() {
				continue
			}
			if list, err := stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)).Call(args[i : i+1]); err == nil {
				args[i] = list
			}
		}
		if value, err := call(args); err == nil {
			return value, nil
		}
		return cty.DynamicVal, nil
	})
}

func predicate(holds func(text, part string) bool) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}, {Type: cty.String}},
		Type:   function.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			return cty.BoolVal(holds(args[0].AsString(), args[1].AsString())), nil
		},
	})
}

func unknownResult([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil }

func format(args []cty.Value) (cty.Value, error) {
	if wide, _ := regexp.MatchString(`%[^a-zA-Z%]*\d{4}`, Of(args[0]).String()); wide {
		return cty.DynamicVal, nil
	}
	return stdlib.FormatFunc.Call(args)
}

func replace(args []cty.Value) (cty.Value, error) {
	if pattern := Of(args[1]).String(); len(pattern) > 1 && pattern[0] == '/' && pattern[len(pattern)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(pattern[1:len(pattern)-1]), args[2])
	}
	return stdlib.ReplaceFunc.Call(args)
}

func coalesce(args []cty.Value) (cty.Value, error) {
	for _, arg := range args {
		if !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
			return arg, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or empty")
}

func length(args []cty.Value) (cty.Value, error) {
	switch arg := args[0]; {
	case !arg.IsKnown():
		return cty.UnknownVal(cty.Number), nil
	case arg.Type() == cty.String:
		return stdlib.Strlen(arg)
	case arg.Type().IsObjectType():
		return cty.NumberIntVal(int64(arg.LengthInt())), nil
	default:
		return stdlib.Length(arg)
	}
}

func lookup(args []cty.Value) (cty.Value, error) {
	if !args[0].IsKnown() || !args[1].IsKnown() {
		return cty.DynamicVal, nil
	}
	if value, ok := args[0].AsValueMap()[Of(args[1]).String()]; ok {
		return value, nil
	}
	return args[2], nil
}

func one(args []cty.Value) (cty.Value, error) {
	switch items := Of(args[0]).Items(); {
	case !args[0].IsKnown():
		return cty.DynamicVal, nil
	case len(items) == 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case len(items) == 1:
		return items[0].cty, nil
	}
	return cty.NilVal, errors.New("more than one element")
}
