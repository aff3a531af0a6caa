// Package family finds and kills a process of a test together with all that it has started.
package family

import (
	"slices"
	"syscall"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
)

// Of returns a living process and its descendants, each before its children.
func Of(id proc.ID) []proc.ID { return walk(id, func(proc.ID) {}) }

// Kill does to a process and its descendants what the end of their container would. It stops each
// first, so that none starts another, or sees another die. Children die first: the kernel wakes a
// stopped group that has lost its parent.
func Kill(id proc.ID) {
	for _, member := range slices.Backward(walk(id, func(id proc.ID) { _ = syscall.Kill(id.PID, syscall.SIGSTOP) })) {
		_ = member.Kill() // it may have ended already
	}
}

func walk(id proc.ID, visit func(proc.ID)) []proc.ID {
	if !id.Alive() {
		return nil
	}
	visit(id)
	members := []proc.ID{id}
	for _, pid := range proc.Children(id.PID) {
		if child, err := proc.Identify(pid); err == nil {
			members = append(members, walk(child, visit)...)
		}
	}
	return members
}
