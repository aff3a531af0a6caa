package watch

import (
	"fmt"
	"io"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute/event"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

func TestOnlyAKillThatTheCgroupCountedIsForMemory(t *testing.T) {
	for version, tree := range map[string]struct{ group, mount, limit, kills string }{
		"1": {"4:memory:/", "/ /sys/fs/cgroup rw - cgroup cgroup rw,memory", "memory.limit_in_bytes", "memory.oom_control"},
		"2": {"0::/", "/ /sys/fs/cgroup rw - cgroup2 cgroup2 rw", "memory.max", "memory.events"},
	} {
		kills := &fstest.MapFile{Data: []byte("oom_kill 4\n")} // from before the run
		w := newWatcher(Options{}, proc.OwnCgroup(fstest.MapFS{
			"proc/self/cgroup": {Data: []byte(tree.group + "\n")}, "proc/self/mountinfo": {Data: []byte("30 24 0:26 " + tree.mount + "\n")},
			"sys/fs/cgroup/" + tree.limit: {Data: []byte("536870912\n")}, "sys/fs/cgroup/" + tree.kills: kills,
		}))
		die := func(status string) { w.Observe(event.Exited{Time: time.Now(), Crashed: true, Status: status}) }
		die(killed)
		kills.Data = []byte("oom_kill 5\n")
		die("exit status 2")
		die(killed)
		die(killed)
		var got []outcome.Memory
		for _, death := range w.Finish().Deaths {
			got = append(got, death.Memory)
		}
		if want := "[{0 536870912 false} {0 536870912 false} {0 536870912 true} {0 536870912 false}]"; fmt.Sprint(got) != want {
			t.Errorf("version %s: got %v, want %s", version, got, want)
		}
	}
}

func TestProgressIsReadFromTextInAnyPieces(t *testing.T) {
	const output = "  # module.m[\"a: b\"].x_y.one will be created\n  # x_y.two must be replaced\n  # x_y.later will be destroyed\n" +
		"\x1b[0m\x1b[1mmodule.m[\"a: b\"].x_y.one: Creating...\x1b[0m\r\n" +
		"x_y.two: Destroying... [id=1]\nx_y.two: Destruction complete after 0s\nx_y.two: Creating...\n" +
		"x_y.two (local-exec): x_y.fake: Creating...\nmodule.m[\"a: b\"].x_y.one: Creation complete after 1s [id=2]\n"
	w := New(Options{})
	stream := w.Output()
	for i := range len(output) {
		_, _ = io.WriteString(stream, output[i:i+1])
	}
	if s := w.Snapshot(); fmt.Sprint(s.InFlight, s.Creating) != "[x_y.two] [x_y.two]" {
		t.Errorf("got %+v", s)
	}
	resources := w.Finish().Resources
	if len(resources) != 3 || resources[0].Address != `module.m["a: b"].x_y.one` || resources[0].Done != terraform.Create ||
		resources[1].Done != terraform.Delete || resources[2].Planned != terraform.Delete || resources[2].Begun != 0 {
		t.Errorf("got %+v", resources)
	}
}
