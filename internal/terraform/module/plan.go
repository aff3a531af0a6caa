package module

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfwrap/tfwrap/internal/terraform/planfile"
)

// plannedVariables returns the variables that a saved plan was made with, which are the ones that its apply uses.
func plannedVariables(path string) map[string]cty.Value {
	const limit = maxValueSize / partSize // which also bounds the decoder's recursion
	variables := map[string]cty.Value{}
	for name, encoded := range planfile.Variables(path, limit) {
		variables[name] = cty.DynamicVal
		if value, err := msgpack.Unmarshal(encoded, cty.DynamicPseudoType); err == nil {
			variables[name] = value
		}
	}
	return variables
}
