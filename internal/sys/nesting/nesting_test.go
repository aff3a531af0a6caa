package nesting

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func TestDepthCountsAndLengthDoesNot(t *testing.T) {
	for piece, want := range map[string]bool{
		"[": true, "(": true, "{a=": true, `"${`: true, "!": true, "1+": true, "a?b:": true, "[0]": true, "(]": true,
		"[1]\ny = ": false, "-1,": false, "#[\n": false, `"[" `: false, "{}\n": false, "]": false,
	} {
		if got := TooDeep([]byte("x = "+strings.Repeat(piece, 6*Limit)), hclsyntax.LexConfig); got != want {
			t.Errorf("%q: got %v", piece, got)
		}
	}
	for piece, want := range map[string]bool{"[": true, `{"a":`: true, "\"\n[": true, "[],": false, `"\"[",`: false} {
		if got := JSONTooDeep([]byte(strings.Repeat(piece, 2*Limit))); got != want {
			t.Errorf("JSON %q: got %v", piece, got)
		}
	}
}
