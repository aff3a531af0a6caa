package wrapper

import (
	"path/filepath"
	"testing"

	"github.com/tfwrap/tfwrap/internal/event"
	"github.com/tfwrap/tfwrap/internal/testenv"
	"github.com/tfwrap/tfwrap/internal/tfmodule"
	"github.com/tfwrap/tfwrap/internal/watch"
)

func TestHostingIsBlamedForMemoryOnlyWhereItHoldsMore(t *testing.T) {
	const one, two = `provider "aws" {}`, "provider \"aws\" {}\nprovider \"aws\" { alias = \"b\" }"
	outOfMemory := watch.Memory{OOMKill: true}
	for name, tt := range map[string]struct {
		config string
		death  watch.Death
		want   bool
	}{
		"several configurations": {two, watch.Death{Hosted: true, GaveUp: &event.GaveUp{}, Memory: outOfMemory}, true},
		"one configuration":      {one, watch.Death{Hosted: true, GaveUp: &event.GaveUp{}, Memory: outOfMemory}, false},
		"restarted":              {two, watch.Death{Hosted: true, Memory: outOfMemory}, false},
		"another kill":           {two, watch.Death{Hosted: true, GaveUp: &event.GaveUp{}}, false},
		"direct":                 {two, watch.Death{Memory: outOfMemory}, false},
	} {
		dir := filepath.Dir(testenv.WriteFile(t, filepath.Join(t.TempDir(), "main.tf"), tt.config))
		if doubt := memoryDoubt([]watch.Death{tt.death}, tfmodule.Load(tfmodule.Options{Dir: dir})); (doubt != "") != tt.want {
			t.Errorf("%s: the doubt is %q", name, doubt)
		}
	}
}
