package watch

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute/event"
	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

const stamp = "2026-01-02T15:04:05.000Z "

func TestWhichLinesBeginAnEntry(t *testing.T) {
	for line, want := range map[string]string{
		stamp + "[DEBUG] provider: plugin started: pid=1":             "DEBUG provider",
		stamp + "[WARN]  the core has no name: really":                "WARN ",
		"2026-01-02T15:04:05.000+0100 [ERROR] provider.aws:":          "ERROR provider.aws",
		`{"@level":"info","@module":"provider","@message":"cut short`: "INFO provider",
		`{"@message":"no level"}`:                                     "",
		"goroutine 1 [running]:":                                      "",
	} {
		got := ""
		if e, begins := parseEntry(line); begins {
			got = fmt.Sprint(e.level, " ", e.logger)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestTheUserGetsTheLogThatTheyAskedFor(t *testing.T) {
	for _, c := range []struct {
		env            environ.Env
		core, provider bool // whether the user gets an entry at INFO
		raised         string
	}{
		{nil, false, false, "core=WARN provider=DEBUG sdk=ERROR"},
		{environ.Env{"TF_LOG=info"}, true, true, "core= provider=DEBUG sdk=INFO"},
		{environ.Env{"TF_LOG=error"}, false, false, "core= provider=DEBUG sdk=ERROR"},
		{environ.Env{"TF_LOG=1"}, true, true, "core= provider= sdk="},
		{environ.Env{"TF_LOG_PROVIDER=trace"}, false, true, "core=WARN provider=trace sdk="},
		{environ.Env{"TF_LOG_CORE=debug", "TF_LOG_SDK=off"}, true, false, "core=debug provider=DEBUG sdk=off"},
	} {
		levels := userLevelsOf(c.env)
		core, provider := levels.include(entry{level: levelInfo}), levels.include(entry{level: levelInfo, logger: "provider.aws"})
		env := levels.raise(c.env)
		raised := fmt.Sprintf("core=%s provider=%s sdk=%s", env.Get("TF_LOG_CORE"), env.Get("TF_LOG_PROVIDER"), env.Get("TF_LOG_SDK"))
		if core != c.core || provider != c.provider || raised != c.raised || env.Get("TF_LOG") != c.env.Get("TF_LOG") {
			t.Errorf("%v: core %v, provider %v, %v", c.env, core, provider, env)
		}
	}
}

func TestAProviderIsNamedByItsPath(t *testing.T) {
	for path, want := range map[string]outcome.Process{
		".terraform/providers/registry.terraform.io/hashicorp/aws/6.0.0/linux_amd64/terraform-provider-aws_v6.0.0_x5": {Source: "registry.terraform.io/hashicorp/aws", Version: "6.0.0"},
		".terraform/plugins/linux_amd64/terraform-provider-aws_v2.70.0_x4":                                            {Source: "aws", Version: "2.70.0"},
		"/home/me/src/go/bin/terraform-provider-acme":                                                                 {Source: "acme"},
	} {
		if got := processAt(path, 0); got != want {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}

func TestWhichExitsAreCrashes(t *testing.T) {
	const exited, slow = "plugin process exited: plugin=terraform-provider-a id=7", "plugin failed to exit gracefully"
	const byKill = exited + ` error="signal: killed"`
	for _, c := range []struct {
		entries []string
		want    string
	}{
		{[]string{exited}, "[false]"},
		{[]string{"plugin process exited: path=terraform-provider-a pid=7 error=\"exit status 2\""}, "[true]"},
		{[]string{byKill}, "[true]"},
		{[]string{slow, byKill, byKill}, "[false true]"},
		{[]string{slow, exited + ` error="exit status 2"`}, "[true]"},
	} {
		var crashed []bool
		log := pluginLog{emit: func(e event.Event) { crashed = append(crashed, e.(event.Exited).Crashed) }}
		for _, text := range c.entries {
			log.read(entry{logger: "provider", text: text})
		}
		if fmt.Sprint(crashed) != c.want {
			t.Errorf("%q: got %v, want %s", c.entries, crashed, c.want)
		}
	}
}

func TestEachPanicIsKeptForOneDeath(t *testing.T) {
	const frames = "\ngoroutine 1 [running]:\nmain.f()\n\t/src/main.go:3 +0x1"
	for log, want := range map[string]string{
		"[ERROR] no panic: here":  "",
		"SIGABRT: abort" + frames: "SIGABRT: abort",
		"runtime: out of memory: cannot allocate\nfatal error: out of memory" + frames:                   "fatal error: out of memory",
		"fatal error: stack overflow\n[DEBUG] other" + frames + "\npanic: close of nil channel" + frames: "fatal error: stack overflow|panic: close of nil channel",
	} {
		var excerpt logExcerpt
		for line := range strings.SplitSeq(log, "\n") {
			excerpt.add(line, time.Time{})
		}
		var messages []string
		for excerpt.panicked() {
			messages = append(messages, excerpt.takeStack().Message)
		}
		if got := strings.Join(messages, "|"); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestOnlyTheFailureInAnEntryIsRead(t *testing.T) {
	verbatim := func(text string) logfacts.Facts { return logfacts.Facts{Rule: text} }
	for line, want := range map[string]string{
		"2026/01/02 15:04:05 [ERROR] no access": "no access",
		`{"@message":"Response","http.status_code":403,"http.response.body":"Denied","http.request.body":"walnut"}`: "Response: StatusCode: 403: Denied",
		`{"@message":"Response","http.status_code":200,"http.response.body":"an error page"}`:                       "",
		`{"@message":"Response contains error","@module":"sdk.proto"}`:                                              "",
		`{"@message":"an error, cut sh`:                            "",
		`retrying: @module=aws error="rate exceeded" token=walnut`: "retrying: rate exceeded",
		"[DEBUG] creating map[name:error-alarm]":                   "",
	} {
		if got, ok := complaintIn(line, verbatim); got.Rule != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", line, got.Rule, want)
		}
	}
}
