// Package journaltest fills journals for tests, with runs like those of a busy Atlantis.
package journaltest

import (
	"fmt"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// AWS is the provider of the runs.
const AWS = "registry.terraform.io/hashicorp/aws"

// Plan returns a plan that passed in 20 s.
func Plan(started time.Time) report.Report {
	return report.Report{
		Schema: report.Schema, ID: journal.NewID(started), Command: "plan", Mode: report.Hosted,
		Started: started, Finished: started.Add(20 * time.Second),
		CLI:         report.CLI{Name: "terraform", Version: "1.15.5"},
		Project:     report.Project{Name: "network", Workspace: "default", Dir: "live/network"},
		PullRequest: report.PullRequest{Repo: "acme/infra", Number: 7, Commit: "3f2a9c41d07be6a58c1190f4e2d7b3a6c5d8e901"},
		Providers:   []report.Provider{{Source: AWS, Version: "4.67.0", PeakRSSBytes: 393 << 20}},
		Store:       report.StoreUse{Hits: 2, Misses: 1},
		Timeline: []report.Moment{
			{Time: started.Add(time.Second), Kind: report.Started, Provider: AWS, PID: 310},
			{Time: started.Add(3 * time.Second), Kind: report.Exited, Provider: AWS, PID: 310},
			{Time: started.Add(4 * time.Second), Kind: report.Started, Provider: AWS, PID: 322},
			{Time: started.Add(19 * time.Second), Kind: report.Exited, Provider: AWS, PID: 322},
		},
	}
}

// Crash returns a plan that failed, because its provider panicked, was restarted and panicked again.
func Crash(started time.Time) report.Report {
	const panicked, resource = "panic: assignment to entry in nil map", "aws_route53_zone.internal"
	r := Plan(started)
	r.ExitCode, r.Failed = 1, true
	r.Providers[0].Crashes, r.Providers[0].Restarts = 2, 1
	r.Timeline = append(r.Timeline[:3],
		report.Moment{Time: started.Add(11 * time.Second), Kind: report.Crashed, Provider: AWS, PID: 322, Detail: panicked},
		report.Moment{Time: started.Add(12 * time.Second), Kind: report.Restarted, Provider: AWS, PID: 348},
		report.Moment{Time: started.Add(18 * time.Second), Kind: report.Crashed, Provider: AWS, PID: 348, Detail: panicked})
	r.Findings = []report.Finding{{
		Cause: report.ProviderPanic, Severity: report.Error, Resources: []string{resource},
		Summary:  "the aws provider 4.67.0 crashed twice while reading " + resource,
		Evidence: []string{panicked, "at route53/zone.go:212"},
		Fix:      "Upgrade the provider, or report the crash to its makers:\n  tfwrap runs " + r.ID + " --bundle",
		Provider: AWS, Stack: panicked + "\n\ngoroutine 41 [running]:\nroute53.readZone()\n\troute53/zone.go:212 +0x1d",
	}}
	return r
}

// Add records a run that has ended.
func Add(t testing.TB, j *journal.Journal, r report.Report) report.Report {
	t.Helper()
	run, err := j.Begin(redact.Stored(r), "")
	testenv.Must(t, err)
	testenv.Must(t, run.Finish(redact.Stored(r)))
	testenv.Must(t, run.Close())
	return r
}

// Kill records a run that died with this progress.
func Kill(t testing.TB, j *journal.Journal, r report.Report, progress journal.Progress) report.Report {
	t.Helper()
	run, err := j.Begin(redact.Stored(r), "")
	testenv.Must(t, err)
	testenv.Must(t, run.Update(redact.Stored(r), progress))
	testenv.Must(t, run.Close())
	return r
}

// Fill records n runs, a minute apart and up to now. Every third failed, each in its own words.
func Fill(t testing.TB, j *journal.Journal, n int) {
	t.Helper()
	causes := []report.Cause{
		report.PermissionDenied, report.StateLocked, report.PermissionDenied, report.RateLimited, report.ConfigError,
		report.ExecToolMissing, report.PermissionDenied, report.StateLocked, report.QuotaExceeded, report.Network,
	}
	projects := []string{"network", "eks-production", "dns", "data-warehouse", "iam"}
	now := time.Now()
	for i := range n {
		r := Plan(now.Add(time.Duration(i-n) * time.Minute))
		r.Project.Name, r.PullRequest.Number = projects[i%len(projects)], 100+i/4
		if i%4 == 3 {
			r.Command, r.Mode = "apply", report.Direct
		}
		if i%3 == 0 {
			r.ExitCode, r.Failed = 1, true
			r.Findings = []report.Finding{{
				Cause: causes[i/3%len(causes)], Severity: report.Error,
				Summary:  fmt.Sprintf("AWS refused a request for module.%s.aws_instance.node[%d]", r.Project.Name, i),
				Evidence: []string{fmt.Sprintf("%0400d", i)}, Fix: fmt.Sprintf("%0200d", i),
			}}
		}
		Add(t, j, r)
	}
}
