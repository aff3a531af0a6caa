package proc

import (
	"testing"
	"testing/fstest"
)

const (
	mountV1 = "40 36 0:36 / /sys/fs/cgroup/memory rw,relatime shared:9 - cgroup cgroup rw,memory\n"
	mountV2 = "30 24 0:26 / /sys/fs/cgroup rw,nosuid - cgroup2 cgroup2 rw,nsdelegate\n"
	noLimit = "9223372036854771712\n"
)

func TestFixtureTrees(t *testing.T) {
	for name, c := range map[string]struct {
		files        map[string]string
		limit, kills int64
	}{
		"version 2 in a container": {map[string]string{
			"proc/self/cgroup": "0::/\n", "proc/self/mountinfo": mountV2,
			"sys/fs/cgroup/memory.max": "536870912\n", "sys/fs/cgroup/memory.events": "max 40\noom 3\noom_kill 2\noom_group_kill 0\n",
		}, 512 << 20, 2},
		"version 2, limited by the pod": {map[string]string{
			"proc/self/cgroup": "0::/pod/box\n", "proc/self/mountinfo": mountV2,
			"sys/fs/cgroup/pod/memory.max": "1073741824\n", "sys/fs/cgroup/pod/memory.events": "oom_kill 9\n",
			"sys/fs/cgroup/pod/box/memory.max": "max\n", "sys/fs/cgroup/pod/box/memory.events": "oom_kill 1\n",
		}, 1 << 30, 1},
		"version 2, no controller in the leaf": {map[string]string{
			"proc/self/cgroup": "0::/user.slice/a:b.scope\n", "proc/self/mountinfo": mountV2,
			"sys/fs/cgroup/user.slice/memory.max": "max\n", "sys/fs/cgroup/user.slice/memory.events": "oom_kill 4\n",
		}, 0, 4},
		"version 1 beside an empty version 2": {map[string]string{
			"proc/self/cgroup":    "4:memory:/ci/job\n2:cpu,cpuacct:/other\n0::/\n",
			"proc/self/mountinfo": "31 24 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n32 24 0:28 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n" + mountV1,

			"sys/fs/cgroup/memory/memory.limit_in_bytes":        noLimit,
			"sys/fs/cgroup/memory/ci/job/memory.limit_in_bytes": "268435456\n",
			"sys/fs/cgroup/memory/ci/job/memory.oom_control":    "oom_kill_disable 0\nunder_oom 0\noom_kill 5\n",
		}, 256 << 20, 5},
		"version 1 in a container, limited from above": {map[string]string{
			"proc/self/cgroup":    "4:memory:/kubepods/pod1/box\n",
			"proc/self/mountinfo": `40 36 0:36 /kubepods/pod1/box /my\040groups ro - cgroup cgroup rw,memory` + "\n",

			"my groups/memory.limit_in_bytes": noLimit,
			"my groups/memory.stat":           "cache 1\nhierarchical_memory_limit 2147483648\nhierarchical_memsw_limit 5\n",
			"my groups/memory.oom_control":    "oom_kill 1\n",
		}, 2 << 30, 1},
		"version 1 of a kernel that counts no kills": {map[string]string{
			"proc/self/cgroup": "4:memory:/\n", "proc/self/mountinfo": mountV1,
			"sys/fs/cgroup/memory/memory.limit_in_bytes": noLimit, "sys/fs/cgroup/memory/memory.oom_control": "oom_kill_disable 1\n",
		}, 0, 0},
		"another group is mounted": {map[string]string{
			"proc/self/cgroup": "0::/abc\n", "proc/self/mountinfo": "30 24 0:26 /ab /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n",
			"sys/fs/cgroup/memory.max": "5\n", "sys/fs/cgroup/memory.events": "oom_kill 1\n",
		}, 0, 0},
		"no cgroups": {nil, 0, 0},
	} {
		tree := fstest.MapFS{}
		for path, content := range c.files {
			tree[path] = &fstest.MapFile{Data: []byte(content)}
		}
		if g := OwnCgroup(tree); g.Limit() != c.limit || g.OOMKills() != c.kills {
			t.Errorf("%s: limit %d and %d kills, want %d and %d", name, g.Limit(), g.OOMKills(), c.limit, c.kills)
		}
	}
}
