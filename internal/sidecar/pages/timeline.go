package pages

import (
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/cli/history"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

const (
	// mostLanes keeps the page of a run with hundreds of aliases readable. Crashes are always shown.
	mostLanes = 60
	// thinnestBar, in percent, keeps a process that lived for milliseconds visible.
	thinnestBar = 0.5
)

// timeline has a lane for each provider process, over the length of the run.
type timeline struct {
	Span   time.Duration
	Lanes  []*lane
	Hidden int
}

type lane struct {
	Provider string
	PID      int
	// Restart marks a process that replaced a crashed one.
	Restart bool
	// End is Exited or Crashed, or "" if the process was not seen to end.
	End      report.MomentKind
	Detail   string
	From, To time.Duration
	span     time.Duration
}

func newTimeline(moments []report.Moment, run history.Summary) timeline {
	t := timeline{Span: max(run.Took, time.Millisecond)}
	for _, moment := range moments {
		t.Span = max(t.Span, moment.Time.Sub(run.Started))
	}
	type process struct {
		provider string
		pid      int
	}
	open := map[process]*lane{}
	for _, moment := range moments {
		at, key := max(0, moment.Time.Sub(run.Started)), process{moment.Provider, moment.PID}
		starts := moment.Kind == report.Started || moment.Kind == report.Restarted
		if starts || open[key] == nil {
			open[key] = &lane{
				Provider: path.Base(moment.Provider), PID: moment.PID, Restart: moment.Kind == report.Restarted,
				From: at, To: t.Span, span: t.Span,
			}
			t.Lanes = append(t.Lanes, open[key])
		}
		if l := open[key]; !starts {
			l.End, l.Detail, l.To = moment.Kind, moment.Detail, max(at, l.From)
			delete(open, key)
		}
	}
	shown := 0
	t.Lanes = slices.DeleteFunc(t.Lanes, func(l *lane) bool {
		if shown++; shown <= mostLanes || l.Restart || l.End == report.Crashed {
			return false
		}
		t.Hidden++
		return true
	})
	return t
}

// Middle is the time at the centre of the axis.
func (t timeline) Middle() time.Duration { return t.Span / 2 }

// Left is where the bar starts, as an SVG length.
func (l *lane) Left() string { return percent(min(l.share(l.From), 100-thinnestBar)) }

// Width is the length of the bar.
func (l *lane) Width() string { return percent(max(l.share(l.To-l.From), thinnestBar)) }

// Right is where the bar ends.
func (l *lane) Right() string { return percent(l.share(l.To)) }

func (l *lane) share(d time.Duration) float64 { return 100 * float64(d) / float64(l.span) }

func percent(share float64) string { return fmt.Sprintf("%.2f%%", share) }
