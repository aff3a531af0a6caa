package logfacts

import (
	"strings"
	"testing"
)

func TestFreeTextFitsNoGrammar(t *testing.T) {
	for _, text := range []string{"hunter2", "CorrectHorseException", "two words", "Zx81-kkQp_77", "user:pass", "a.b/c", "swordfish", "4111111111111111"} {
		if f := Read("", func(string) string { return text }); f != (Facts{}) {
			t.Errorf("%q passed as %+v", text, f)
		}
	}
}

func TestFactsThatFit(t *testing.T) {
	given := map[string]string{"status": "429", "code": "Client.RequestLimitExceeded", "host": "[::1]:443", "tool": "aws", "identity": "system:serviceaccount:ci:atlantis"}
	got := Read("", func(name string) string { return given[name] }).String()
	if want := "status 429, error code Client.RequestLimitExceeded, identity system:serviceaccount:ci:atlantis, host [::1]:443, tool aws"; got != want {
		t.Error(got)
	}
}

func TestAStackKeepsItsFramesAndOnlyAFixedMessage(t *testing.T) {
	const frames = "\n\ngoroutine 7 [running]:\nexample.com/p.(*T).read({0x77616c6e7574, 0x6})\n\t/src/p/read.go:12 +0x1d\nwalnut from another goroutine\n" +
		"created by main.serve in goroutine 1\n\t/src/main.go:3 +0x2"
	const want = "goroutine 7 [running]:\nexample.com/p.(*T).read(...)\n\t/src/p/read.go:12\ncreated by main.serve in goroutine 1\n\t/src/main.go:3"
	for message, fixed := range map[string]bool{
		"panic: runtime error: index out of range [3] with length 2":                          true,
		"panic: interface conversion: interface {} is nil, not map[string]interface {}":       true,
		"panic: runtime error: invalid memory address or nil pointer dereference [recovered]": true,
		"fatal error: concurrent map writes":                                                  true,
		"panic: cannot log in with walnut":                                                    false,
		"panic: runtime error: walnut":                                                        false,
		"panic: assignment to entry in nil map walnut":                                        false,
	} {
		s := ReadStack(message + "\nsecond walnut" + frames)
		if s.Frames != want || (s.Message == message) != fixed || strings.Contains(s.String(), "walnut") {
			t.Errorf("%s: %s", message, s)
		}
		if printed := s.AsTerraformPrintsIt().Message; printed != message+"\nsecond walnut" {
			t.Errorf("as printed: %s", printed)
		}
	}
}
