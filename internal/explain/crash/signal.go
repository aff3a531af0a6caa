package crash

import (
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

const (
	moreMemory = "Give the runner more memory, or run fewer projects on it at once. Each provider " +
		"configuration is a process of its own, and a lower -parallelism keeps each smaller."
	findTheKiller = "find what sends the signal: the runner's supervisor, a job's time limit, or the kernel (see dmesg)."
)

func signalName(signal os.Signal) string {
	number, _ := signal.(syscall.Signal)
	if name := unix.SignalName(number); name != "" {
		return name
	}
	return signal.String()
}

// signalIn returns the name of the signal in a status such as "signal: killed", or "".
func signalIn(status string) string {
	words, ok := strings.CutPrefix(strings.TrimSuffix(status, " (core dumped)"), "signal: ")
	if !ok {
		return ""
	}
	for signal := syscall.Signal(1); signal < 32; signal++ {
		if signal.String() == words {
			return signalName(signal)
		}
	}
	return words
}

func isInterrupt(signal string) bool {
	return slices.Contains([]string{"SIGINT", "SIGTERM", "SIGHUP"}, signal)
}

// isFault is true for the signals that the kernel sends for a fault in the program, and for an abort.
func isFault(signal string) bool {
	return slices.Contains([]string{"SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT", "SIGTRAP"}, signal)
}

// memoryEvidence blames memory only if the cgroup or the Go runtime does, and then gives the limit.
func memoryEvidence(m outcome.Memory, bySIGKILL, byRuntime bool) string {
	limit := "The cgroup sets no limit, so the machine itself had no more."
	if m.LimitBytes > 0 {
		limit = "The cgroup's limit is " + text.MiB(m.LimitBytes) + "."
	}
	var space unix.Rlimit
	if byRuntime && unix.Getrlimit(unix.RLIMIT_AS, &space) == nil && space.Cur < 1<<62 {
		limit = "A process's address space is limited to " + text.MiB(int64(space.Cur)) + " (ulimit -v)."
	}
	switch {
	case m.OOMKill:
		return "The cgroup counted a kill by the kernel for lack of memory. " + limit
	case byRuntime:
		return limit
	case bySIGKILL && m.LimitBytes > 0:
		return "The cgroup, whose limit is " + text.MiB(m.LimitBytes) + ", counted no kill by the kernel."
	}
	return ""
}

// terraformKilled is the finding for a signal that ended Terraform itself.
func terraformKilled(in Input) report.Finding {
	name, signal := in.CLI.Name, signalName(in.Signal)
	if in.Inv.Has(args.RunsProgram) || name == "" {
		name = "the command"
	}
	memory := in.Memory
	memory.OOMKill = memory.OOMKill && signal == "SIGKILL"
	f := report.Finding{
		Cause: report.ProcessKilled, Severity: report.Error, Rule: "terraform-killed",
		Summary: name + " was killed by " + signal, Fix: "Before the next run, " + findTheKiller,
	}
	if memory.OOMKill {
		f.Rule, f.Summary, f.Fix = "terraform-out-of-memory", name+" ran out of memory", moreMemory
	}
	if memory.PeakBytes > 0 {
		f.Evidence = append(f.Evidence, "Its peak memory was "+text.MiB(memory.PeakBytes)+".")
	}
	f.Evidence = append(f.Evidence, text.NonEmpty(memoryEvidence(memory, signal == "SIGKILL", false))...)

	busy := filter(in.Resources, func(r outcome.Resource) bool { return !r.Failed && isUnderWay(r) })
	if len(busy) > 0 {
		s := suspects{doing: doingAll(busy), addresses: addressesOf(busy)}
		f.Summary, f.Resources = f.Summary+" while "+s.doing, s.addresses
		f.Evidence = append(f.Evidence, s.evidence()...)
	}
	if in.Inv.Has(args.LocksState) {
		f.Fix += "\nA remote backend may still hold its lock on the state. Force-unlock it only once you know that no run goes on."
	}
	return f
}
