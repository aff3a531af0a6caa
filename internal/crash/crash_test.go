package crash

import (
	"fmt"
	"testing"

	"github.com/tfwrap/tfwrap/internal/event"
	"github.com/tfwrap/tfwrap/internal/logfacts"
	"github.com/tfwrap/tfwrap/internal/report"
	"github.com/tfwrap/tfwrap/internal/testenv"
	"github.com/tfwrap/tfwrap/internal/watch"
)

func awsDeath(status, stack string, memory watch.Memory) watch.Death {
	process := event.Process{Source: "registry.terraform.io/hashicorp/aws", Version: "6.0.0"}
	return watch.Death{Exited: event.Exited{Process: process, Crashed: true, Status: status}, Stack: logfacts.ReadStack(stack), Memory: memory}
}

func explain(t *testing.T, resources []watch.Resource, deaths ...watch.Death) report.Finding {
	return Explain(t.Context(), Input{Failed: true, Outcome: watch.Outcome{Deaths: deaths, Resources: resources, Unanswered: true}}).Findings[0]
}

func TestMemoryIsBlamedOnEvidenceAlone(t *testing.T) {
	const limit = 512 << 20
	for _, c := range []struct {
		death      watch.Death
		rule, says string
	}{
		{awsDeath("signal: killed", "", watch.Memory{LimitBytes: limit, OOMKill: true}), "provider-out-of-memory", "limit is 512 MiB"},
		{awsDeath("exit status 2", "fatal error: runtime: out of memory", watch.Memory{LimitBytes: limit}), "provider-out-of-memory", "limit is 512 MiB"},
		{awsDeath("signal: killed", "", watch.Memory{PeakBytes: limit, LimitBytes: limit}), "provider-killed", "counted no kill"},
		{awsDeath("exit status 2", "panic: the lambda is out of memory", watch.Memory{}), "provider-crashed", "exit status 2"},
		{awsDeath("signal: segmentation fault (core dumped)", "", watch.Memory{}), "provider-crashed", "segmentation"},
	} {
		f := explain(t, nil, c.death)
		if testenv.Contains(t, fmt.Sprint(f.Evidence), c.says); f.Rule != c.rule {
			t.Errorf("got %+v, want %s", f, c.rule)
		}
	}
}

func TestWhatWasInFlightIsNamedOnlyWhereItIsCertain(t *testing.T) {
	creating := func(address string) watch.Resource { return watch.Resource{Address: address, Begun: event.Create} }
	refused := creating("aws_vpc.refused")
	refused.Failed, refused.Answered = true, true
	death := awsDeath("exit status 2", "panic: x", watch.Memory{})

	one := explain(t, []watch.Resource{refused, creating("aws_vpc.a"), creating("helm_release.other")}, death)
	testenv.Contains(t, one.Summary, "while creating aws_vpc.a")
	two := explain(t, []watch.Resource{creating("aws_vpc.a"), creating("aws_vpc.b")}, death)
	testenv.Lacks(t, two.Summary, "aws_vpc")
	testenv.Contains(t, fmt.Sprint(two.Evidence), "Candidates for what was in flight: aws_vpc.a and aws_vpc.b")
}

func TestTheCallThatCrashesIsToldFromThoseBesideIt(t *testing.T) {
	culprit, bystander := event.Call{Method: "ReadDataSource", ResourceType: "aws_ami"}, event.Call{Method: "ReadResource", ResourceType: "aws_vpc"}
	first := awsDeath("exit status 2", "panic: x", watch.Memory{})
	first.Hosted, first.InFlight = true, []event.Call{bystander, culprit}
	second := first
	second.InFlight, second.GaveUp = []event.Call{culprit}, &event.GaveUp{Deterministic: true, Culprit: culprit}
	f := explain(t, []watch.Resource{{Address: "data.aws_ami.x", Begun: event.Read}}, first, second)
	testenv.Contains(t, fmt.Sprint(f), "while reading data.aws_ami.x", "deterministic: ReadDataSource of aws_ami", "Merely in flight the first time: ReadResource of aws_vpc")
}
