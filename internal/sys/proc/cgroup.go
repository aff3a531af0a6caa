package proc

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// unlimited is below the number, near the largest int64, by which version 1 says that there is no limit.
const unlimited = 1 << 62

// Cgroup is a memory control group, in either version of the kernel's interface. The zero value
// stands for a system without one.
type Cgroup struct {
	root fs.FS
	// dir is the group's own directory, and mount the highest of its ancestors that can be seen.
	dir, mount string
	v2         bool
}

// OwnCgroup finds the group of this process. root is the root of the file system.
func OwnCgroup(root fs.FS) Cgroup {
	membership, _ := fs.ReadFile(root, "proc/self/cgroup")
	name, v2 := "", true
	for line := range strings.Lines(string(membership)) {
		// hierarchy:controllers:name. Where both versions are mounted, memory belongs to the first.
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), ":", 3)
		switch {
		case len(fields) < 3:
		case hasMemory(fields[1]):
			name, v2 = fields[2], false
		case fields[1] == "" && v2:
			name = fields[2]
		}
	}
	if name == "" {
		return Cgroup{}
	}
	mounts, _ := fs.ReadFile(root, "proc/self/mountinfo")
	for line := range strings.Lines(string(mounts)) {
		top, point, ok := memoryMount(line, v2)
		// A container without a cgroup namespace has its own group mounted as the top.
		if below, within := strings.CutPrefix(name+"/", strings.TrimSuffix(top, "/")+"/"); ok && within {
			return Cgroup{root: root, dir: path.Join(point, below), mount: point, v2: v2}
		}
	}
	return Cgroup{}
}

func hasMemory(list string) bool { return slices.Contains(strings.Split(list, ","), "memory") }

// memoryMount reads a line of mountinfo: which group is mounted, and where.
func memoryMount(line string, v2 bool) (top, point string, ok bool) {
	before, after, _ := strings.Cut(line, " - ")
	place, kind := strings.Fields(before), strings.Fields(after)
	if len(place) < 5 || len(kind) < 3 {
		return "", "", false
	}
	unescape := strings.NewReplacer(`\040`, " ", `\134`, `\`).Replace
	ok = v2 && kind[0] == "cgroup2" || !v2 && kind[0] == "cgroup" && hasMemory(kind[2])
	return unescape(place[3]), path.Clean(strings.TrimPrefix(unescape(place[4]), "/")), ok
}

// Limit returns the bytes of memory that the group and its ancestors allow, or 0 for no limit.
func (g Cgroup) Limit() int64 {
	limit := int64(unlimited)
	if inherited, ok := g.number(g.dir, "memory.stat", "hierarchical_memory_limit "); ok && !g.v2 {
		limit = min(limit, inherited) // also covers the ancestors that a container cannot see
	}
	file := "memory.limit_in_bytes"
	if g.v2 {
		file = "memory.max"
	}
	for _, dir := range g.upwards() {
		if own, ok := g.number(dir, file, ""); ok {
			limit = min(limit, own)
		}
	}
	if limit == unlimited {
		return 0
	}
	return limit
}

// OOMKills counts the group's processes that the kernel has killed for lack of memory.
func (g Cgroup) OOMKills() int64 {
	file := "memory.oom_control"
	if g.v2 {
		file = "memory.events"
	}
	// A group for which version 2's controller is not enabled is counted in the nearest that has it.
	for _, dir := range g.upwards() {
		if kills, ok := g.number(dir, file, "oom_kill "); ok {
			return kills
		}
	}
	return 0
}

func (g Cgroup) upwards() []string {
	dirs := []string{g.dir}
	for dir := g.dir; len(dir) > len(g.mount) && dir != "."; {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// number reads the rest of the first line that starts with key.
func (g Cgroup) number(dir, file, key string) (int64, bool) {
	if g.root == nil {
		return 0, false
	}
	text, _ := fs.ReadFile(g.root, path.Join(dir, file))
	for line := range strings.Lines(string(text)) {
		if rest, ok := strings.CutPrefix(line, key); ok {
			n, err := strconv.ParseInt(strings.TrimSpace(rest), 10, 64)
			return n, err == nil
		}
	}
	return 0, false
}
