package tools

import (
	"strings"
	"testing"
)

func TestAnEmulatorsHandlerIsMatched(t *testing.T) {
	const handler = "enabled\ninterpreter /usr/bin/qemu-x\nflags: F\noffset 1\nmagic 454c4602\nmask fffffffe\n"
	for head, want := range map[string]bool{"\x7fELF\x02": true, "\x7fELF\x03": true, "\x7fELF\x04": false, "\x7fEL": false} {
		if handles(handler, []byte(head)) != want {
			t.Errorf("%q: want %v", head, want)
		}
	}
	if handles(strings.Replace(handler, "enabled", "disabled", 1), []byte("\x7fELF\x02")) || handles("enabled\n", []byte("MZ")) {
		t.Error("a disabled handler, or the status file, was taken for a handler")
	}
}
