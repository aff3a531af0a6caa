package upkeep

import (
	"context"
	"fmt"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
)

// chore is a job that is done again and again. Each has its own goroutine, so that a GitHub that
// hangs or a long download never delays the report of a death.
type chore struct {
	name  string
	every time.Duration
	// do is called with force, and so ignores any backoff, when the sidecar starts and when it stops.
	do func(ctx context.Context, force bool) error
}

// repeat does the chore until ctx ends. It logs a failure once, however long it lasts, and its end.
func (k *Keeper) repeat(ctx context.Context, c chore) {
	log := k.log.With("chore", c.name)
	failures, success := k.failures.WithLabelValues(c.name), k.lastSuccess.WithLabelValues(c.name)
	failing := ""
	for first := true; ; first = false {
		switch err := c.attempt(ctx, first); {
		case ctx.Err() != nil:
			return
		case err == nil:
			success.SetToCurrentTime()
			if failing != "" {
				log.Info("working again")
			}
			failing = ""
		default:
			failures.Inc()
			if text := k.redactor.String(err.Error()); text != failing {
				log.Warn("failed, and will be tried again", "error", text)
				failing = text
			}
		}
		if !proc.Sleep(ctx, c.every) {
			return
		}
	}
}

// attempt turns a panic into an error. In a pod, a sidecar that exits takes Atlantis out of service.
func (c chore) attempt(ctx context.Context, force bool) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	return c.do(ctx, force)
}
