package crash

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

func TestWhereAPanicIsPlaced(t *testing.T) {
	const (
		std     = "errors.As(0x1)\n\t/go/errors/wrap.go:1\n"
		sdk     = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.Get(0x1)\n\t/sdk/schema/get.go:2\n"
		helper  = "github.com/a/terraform-provider-a/internal/errs.Is[...](0x1)\n\t/src/errs/is.go:3\n"
		own     = "github.com/a/terraform-provider-a/internal/vpc.(*T).read(0x1)\n\t/src/vpc/read.go:4\n"
		library = "example.com/client.Do(0x1)\n\t/mod/client/do.go:5\n"
	)
	for frames, want := range map[string]string{
		std + sdk + own:                         "at vpc/read.go:4",
		library + own:                           "at vpc/read.go:4",
		std + helper + own:                      "at vpc/read.go:4, in its call of errs/is.go:3",
		helper + sdk:                            "at errs/is.go:3",
		std + library:                           "at client/do.go:5",
		std + "\ngoroutine 2 [select]:\n" + own: "",
	} {
		if got := where(logfacts.ReadStack("panic: x\n\ngoroutine 1 [running]:\n" + frames)); got != want {
			t.Errorf("%s: got %q, want %q", frames, got, want)
		}
	}
}

func TestWhichFindingsADeathLeaves(t *testing.T) {
	panicked, killed := awsDeath("exit status 2", "panic: x", outcome.Memory{}), awsDeath("signal: killed", "", outcome.Memory{})
	for name, c := range map[string]struct {
		death       outcome.Death
		printed     report.Finding
		interrupted bool
		want        string
	}{
		"no answer":            {death: panicked, printed: report.Finding{Cause: report.Unknown, Unanswered: true}, want: "provider-crashed error"},
		"an error of its own":  {death: panicked, printed: report.Finding{Cause: report.Network}, want: "printed error, provider-crashed warning"},
		"only the same words":  {death: panicked, printed: report.Finding{Cause: report.Unknown, Evidence: []string{"Error: Plugin error"}}, want: "printed error, provider-crashed warning"},
		"a refused handshake":  {death: killed, printed: report.Finding{Cause: report.ProviderStartFailed}, want: "printed error"},
		"killed as it started": {death: killed, printed: report.Finding{Cause: report.ProviderStartFailed, Unanswered: true}, want: "provider-killed error"},
		"an interrupt":         {awsDeath("signal: interrupt", "", outcome.Memory{}), report.Finding{Cause: report.ProviderPanic}, true, ""},
	} {
		c.printed.Rule, c.printed.Severity = "printed", report.Error
		in := Input{FromOutput: []report.Finding{c.printed}}
		in.Failed, in.TimedOut, in.Deaths = true, c.interrupted, []outcome.Death{c.death}
		var got []string
		for _, f := range Explain(t.Context(), in).Findings {
			got = append(got, f.Rule+" "+string(f.Severity))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestHowFarAnApplyCame(t *testing.T) {
	const create, replace = terraform.Create, terraform.Create | terraform.Delete
	for _, c := range []struct {
		resource outcome.Resource
		want     string // completed, failed, not started
	}{
		{outcome.Resource{Planned: create, Begun: create, Done: create}, "[t.a] [t.failed] []"},
		{outcome.Resource{Planned: create, Begun: create}, "[] [t.a t.failed] []"},
		{outcome.Resource{Planned: replace, Begun: terraform.Delete, Done: terraform.Delete}, "[] [t.a t.failed] []"},
		{outcome.Resource{Planned: create}, "[] [t.failed] [t.a]"},
		{outcome.Resource{Begun: terraform.Refresh}, "[] [t.failed] []"},
	} {
		c.resource.Address = "t.a"
		got := progress(withResources(c.resource, outcome.Resource{Address: "t.failed", Begun: create, Failed: true}))
		if fmt.Sprint(got.Completed, got.Failed, got.NotStarted) != c.want {
			t.Errorf("%+v: got %+v, want %s", c.resource, got, c.want)
		}
	}
	if got := progress(withResources(outcome.Resource{Planned: create, Failed: true})); got != nil {
		t.Errorf("an apply that failed in its plan came to %+v", got)
	}
}

func TestWhyTerraformWasKilled(t *testing.T) {
	for _, c := range []struct {
		signal  syscall.Signal
		counted bool
		want    string
	}{
		{syscall.SIGKILL, true, "tofu ran out of memory"},
		{syscall.SIGKILL, false, "tofu was killed by SIGKILL"},
		{syscall.SIGTERM, true, "tofu was killed by SIGTERM"},
	} {
		in := Input{CLI: terraform.CLI{Name: terraform.Tofu}}
		in.Signal, in.Memory.OOMKill = c.signal, c.counted
		if got := terraformKilled(in).Summary; got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func withResources(resources ...outcome.Resource) (in Input) {
	in.Resources = resources
	return in
}
