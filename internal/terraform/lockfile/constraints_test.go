package lockfile

import (
	"strings"
	"testing"
)

func TestConstraintsAreSpeltAsInALockFile(t *testing.T) {
	for texts, want := range map[string]string{
		">=1": ">= 1.0.0", "~> 1": "~> 1.0", "~>1.2.3": "~> 1.2.3", "= 1.2.3-rc1": "1.2.3-rc1",
		"< 3;>= 1.10, != 1.9.0;>= 1.10.0": "!= 1.9.0, >= 1.10.0, < 3.0.0",
	} {
		if c, err := ParseConstraint(strings.Split(texts, ";")); err != nil || c.String() != want {
			t.Errorf("%s: got %s, %v", texts, c, err)
		}
	}
}

func TestMeets(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"1.9.0", "~> 1.2"}: true, {"2.0.0", "~> 1.2"}: false, {"1.3.0", "~> 1.2.0"}: false,
		{"2.0.0-rc1", ">= 1.0"}: false, {"2.0.0-rc1", "2.0.0-rc1"}: true,
		{"1.0.0", "newest"}: false, {"1.0.0", "< 99999999999999999999"}: false,
	} {
		if Meets(pair[0], pair[1:]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
