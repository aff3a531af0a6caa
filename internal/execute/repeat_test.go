package execute

import (
	"path/filepath"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestHostingIsBlamedForMemoryOnlyWhereItHoldsMore(t *testing.T) {
	const one, two = `provider "aws" {}`, "provider \"aws\" {}\nprovider \"aws\" { alias = \"b\" }"
	outOfMemory := outcome.Memory{OOMKill: true}
	for name, tt := range map[string]struct {
		config string
		death  outcome.Death
		want   bool
	}{
		"several configurations": {two, outcome.Death{Hosted: true, GaveUp: &outcome.GaveUp{}, Memory: outOfMemory}, true},
		"one configuration":      {one, outcome.Death{Hosted: true, GaveUp: &outcome.GaveUp{}, Memory: outOfMemory}, false},
		"restarted":              {two, outcome.Death{Hosted: true, Memory: outOfMemory}, false},
		"another kill":           {two, outcome.Death{Hosted: true, GaveUp: &outcome.GaveUp{}}, false},
		"direct":                 {two, outcome.Death{Memory: outOfMemory}, false},
	} {
		dir := filepath.Dir(testenv.WriteFile(t, filepath.Join(t.TempDir(), "main.tf"), tt.config))
		if doubt := memoryDoubt([]outcome.Death{tt.death}, module.Load(module.Options{Dir: dir})); (doubt != "") != tt.want {
			t.Errorf("%s: the doubt is %q", name, doubt)
		}
	}
}
