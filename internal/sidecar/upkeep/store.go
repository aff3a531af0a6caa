package upkeep

import (
	"context"
	"errors"
	"io"
	"math"
	"time"

	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/prepare/prefetch"
)

// longestPinWait bounds the backoff, which keeps a wrong checksum from costing a download a minute.
const longestPinWait = time.Hour

// pins is how the installing of the operator's pins stands.
type pins struct {
	installed bool
	err       error
	tried     time.Time
	wait      time.Duration
}

// keepStore installs the pins before it evicts anything. Their leases last as long as the sidecar,
// so nothing evicts them.
func (k *Keeper) keepStore(ctx context.Context, _ bool) error {
	if p := &k.pins; !p.installed && time.Since(p.tried) >= p.wait {
		p.err = prefetch.InstallOperator(ctx, k.runner, io.Discard)
		p.tried, p.wait = time.Now(), min(max(2*p.wait, seldom), longestPinWait)
		if p.installed = p.err == nil; p.installed {
			use := k.runner.Store.Use()
			k.log.Info("the operator's pins are installed", "found", use.Hits, "fetched", use.Misses)
			k.pinsInstalled.Set(1)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err() // the pins that were not reached have no lease
	}
	removed, err := k.runner.Store.GC(k.runner.Operator.Store)
	for _, entry := range removed {
		k.log.Info("evicted from the store", "package", entry.String(), "bytes", entry.Bytes)
	}
	return errors.Join(k.pins.err, err)
}

func (k *Keeper) storeSize() float64 {
	entries, err := k.runner.Store.List()
	if err != nil {
		return math.NaN()
	}
	return float64(store.Size(entries))
}
