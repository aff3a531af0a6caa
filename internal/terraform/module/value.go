package module

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// uncertainKey marks the object of a dynamic block whose for_each is not known. No argument can
// have this name.
const uncertainKey = "?"

// Value is part of a configuration: unset, unknown or known. Its methods accept any shape, so that
// one piece of code reads a nested block and the attribute that replaced it in a provider's next
// major version. The zero Value is unset.
type Value struct{ cty cty.Value }

// Of wraps a value that has no marks.
func Of(value cty.Value) Value { return Value{value} }

// Known reports whether it is known what the value is, or that there is none. Its parts may be unknown.
func (v Value) Known() bool { return v.cty.IsKnown() }

// Unset reports whether the value is known to be null, "" or an empty collection, which providers
// take alike.
func (v Value) Unset() bool {
	switch {
	case !v.Known():
		return false
	case v.cty.IsNull():
		return true
	case v.cty.CanIterateElements():
		return v.cty.LengthInt() == 0
	}
	return v.String() == ""
}

// Uncertain reports whether this is a dynamic block that may turn out not to be there.
func (v Value) Uncertain() bool { return v.Get(uncertainKey).True() }

// String returns a known string, number or bool as text, and "" for all else.
func (v Value) String() string {
	if !v.Known() || v.cty.IsNull() || !v.cty.Type().IsPrimitiveType() || absurdNumber(v.cty) {
		return ""
	}
	text, _ := convert.Convert(v.cty, cty.String)
	return text.AsString()
}

// Gap stands in a text for a part that is not known.
const Gap = "\uFFFC"

// HasGap reports whether part of any of the texts is not known.
func HasGap(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, Gap) })
}

// Sketch is String, except that an unknown value gives its known beginning, if any, and a Gap.
func (v Value) Sketch() string {
	switch {
	case v.Known():
		return v.String()
	case v.cty.Type() == cty.String:
		return v.cty.Range().StringPrefix() + Gap
	}
	return Gap
}

// Sketches returns the Sketch of each item of a list, and one Gap for a list that is not known.
func (v Value) Sketches() []string {
	if !v.Known() {
		return []string{Gap}
	}
	var texts []string
	for _, item := range v.Items() {
		texts = append(texts, item.Sketch())
	}
	return texts
}

// Environment returns a map as NAME=value entries, and one Gap for a map that is not known.
func (v Value) Environment() []string {
	if !v.Known() {
		return []string{Gap}
	}
	var entries []string
	for _, name := range v.Keys() {
		entries = append(entries, name+"="+v.Get(name).Sketch())
	}
	return entries
}

// Or returns the value or, if it is unset, the first of the fallbacks that is not "". That is how
// a provider's argument defaults to variables of the environment.
func (v Value) Or(fallbacks ...string) Value {
	if v.Unset() {
		return Value{cty.StringVal(cmp.Or(fallbacks...))}
	}
	return v
}

// True reports whether the value is known to be true.
func (v Value) True() bool {
	on, _ := strconv.ParseBool(v.String())
	return on
}

// Items returns the elements of a list, set or tuple.
func (v Value) Items() []Value {
	if !v.iterable() || v.keyed() {
		return nil
	}
	var items []Value
	for _, item := range v.cty.Elements() {
		items = append(items, Value{item})
	}
	return items
}

// Keys returns the sorted keys of an object or map, or of the only one in a list.
func (v Value) Keys() []string {
	if v = v.single(); !v.keyed() {
		return nil
	}
	return slices.Sorted(maps.Keys(v.cty.AsValueMap()))
}

// Get returns an attribute of an object or map, or of the only one in a list, as a nested block is.
// Every attribute of an unknown value is unknown.
func (v Value) Get(name string) Value {
	switch v = v.single(); {
	case !v.Known():
		return Value{cty.DynamicVal}
	case !v.keyed():
	case v.cty.Type().IsObjectType():
		if v.cty.Type().HasAttribute(name) {
			return Value{v.cty.GetAttr(name)}
		}
	case v.cty.HasIndex(cty.StringVal(name)).True():
		return Value{v.cty.Index(cty.StringVal(name))}
	}
	return Value{}
}

// Walk visits, in order, each part that has no parts. path holds the keys that lead to it, each
// after a dot.
func (v Value) Walk(visit func(path string, leaf Value)) { v.walk("", visit) }

func (v Value) walk(path string, visit func(string, Value)) {
	if !v.iterable() {
		visit(path, v)
		return
	}
	for key, item := range v.cty.Elements() {
		if v.keyed() {
			Value{item}.walk(path+"."+key.AsString(), visit)
		} else {
			Value{item}.walk(path, visit)
		}
	}
}

func (v Value) single() Value {
	if items := v.Items(); len(items) == 1 {
		return items[0]
	}
	return v
}

func (v Value) iterable() bool { return v.Known() && !v.cty.IsNull() && v.cty.CanIterateElements() }

func (v Value) keyed() bool {
	return v.iterable() && (v.cty.Type().IsObjectType() || v.cty.Type().IsMapType())
}
