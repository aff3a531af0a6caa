package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/apparentlymart/go-versions/versions"
	"github.com/apparentlymart/go-versions/versions/constraints"
)

// Constraint is all that the modules of a configuration demand of one provider's version. It is read
// with the library that the CLIs use, since go-version differs on pre-releases and on "~> 1".
type Constraint constraints.IntersectionSpec

// ParseConstraint joins constraints, all of which a version must meet.
func ParseConstraint(texts []string) (c Constraint, err error) {
	defer func() {
		if recover() != nil { // the library panics on a number past 64 bits
			err = fmt.Errorf("%q is not a version constraint", texts)
		}
	}()
	for _, text := range texts {
		terms, err := constraints.ParseRubyStyleMulti(text)
		if err != nil {
			return nil, fmt.Errorf("the version constraint %q: %w", text, err)
		}
		c = append(c, terms...)
	}
	return c, nil
}

// Meets reports whether the CLIs would accept a locked version under all of these constraints.
func Meets(locked string, wanted []string) (ok bool) {
	defer func() { ok = recover() == nil && ok }() // as in ParseConstraint
	c, err := ParseConstraint(wanted)
	if err != nil {
		return false
	}
	v, err := versions.ParseVersion(locked)
	return err == nil && c.Allowed().Has(v)
}

// Allowed returns the versions that meet it.
func (c Constraint) Allowed() versions.Set {
	return versions.MeetingConstraints(constraints.IntersectionSpec(c))
}

// operators are in the order that a lock file gives to terms with the same version.
var operators = []struct {
	op     constraints.SelectionOp
	format string
}{
	{constraints.OpGreaterThan, "> %d.%d.%d"},
	{constraints.OpGreaterThanOrEqual, ">= %d.%d.%d"},
	{constraints.OpEqual, "%d.%d.%d"},
	{constraints.OpGreaterThanOrEqualPatchOnly, "~> %d.%d.%d"},
	{constraints.OpGreaterThanOrEqualMinorOnly, "~> %[1]d.%[2]d"},
	{constraints.OpLessThanOrEqual, "<= %d.%d.%d"},
	{constraints.OpLessThan, "< %d.%d.%d"},
	{constraints.OpNotEqual, "!= %d.%d.%d"},
}

// String is the form of a lock file, which Terraform refuses in any other.
func (c Constraint) String() string {
	type term struct {
		bound versions.Version
		rank  int
		text  string
	}
	var terms []term
	for _, selection := range c {
		b := selection.Boundary.ConstrainToZero()
		t := term{bound: versions.Version{
			Major: b.Major.Num, Minor: b.Minor.Num, Patch: b.Patch.Num,
			Prerelease: versions.VersionExtra(b.Prerelease), Metadata: versions.VersionExtra(b.Metadata),
		}}
		numbers := versions.Version{Major: b.Major.Num, Minor: b.Minor.Num, Patch: b.Patch.Num}
		for rank, operator := range operators {
			if operator.op == selection.Operator {
				suffix := strings.TrimPrefix(t.bound.String(), numbers.String())
				t.rank, t.text = rank, fmt.Sprintf(operator.format, numbers.Major, numbers.Minor, numbers.Patch)+suffix
			}
		}
		terms = append(terms, t)
	}
	slices.SortFunc(terms, func(a, b term) int {
		switch {
		case a.bound.LessThan(b.bound):
			return -1
		case b.bound.LessThan(a.bound):
			return 1
		}
		return cmp.Or(cmp.Compare(a.bound.Metadata, b.bound.Metadata), cmp.Compare(a.rank, b.rank))
	})
	texts := make([]string, len(terms))
	for i, t := range terms {
		texts[i] = t.text
	}
	return strings.Join(slices.Compact(texts), ", ")
}
