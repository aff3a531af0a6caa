package outcome

import (
	"path"
	"time"
)

// Process identifies one process of a provider.
type Process struct {
	// Source is the full address, such as registry.terraform.io/hashicorp/aws.
	Source  string
	Version string
	PID     int
}

// Name is the provider's short name, such as aws.
func (p Process) Name() string { return path.Base(p.Source) }

// Call is a request to a provider. The protocol carries a resource's type, never its address.
type Call struct {
	Method       string
	ResourceType string
}

func (c Call) String() string {
	if c.ResourceType == "" {
		return c.Method
	}
	return c.Method + " of " + c.ResourceType
}

// Exited says that a provider process ended.
type Exited struct {
	Process
	Time time.Time
	// Crashed is false for a process that was asked to stop.
	Crashed bool
	// Status is worded as os.ProcessState words it: "exit status 2", "signal: killed".
	Status       string
	PeakRSSBytes int64
	// InFlight lists the calls that the death cut off, where they are known.
	InFlight []Call
}

// GaveUp says that a crashed provider will not be started again.
type GaveUp struct {
	Process
	// Reason completes "It was not restarted: ".
	Reason string
	// Deterministic is set if the same crash came twice.
	Deterministic bool
	// Culprit is the call that crashed the provider when it ran alone, or zero.
	Culprit Call
}
