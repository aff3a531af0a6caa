// Package sidecar runs tfwrap's companion process. It reports the runs that died silently, delivers
// the outbox, keeps the store and the journal, and serves health, metrics and pages. It shares nothing
// with the runs but TFWRAP_HOME, and they never wait for it.
package sidecar

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tfwrap/tfwrap/internal/cli/history"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/sidecar/upkeep"
)

// stopWithin is well inside the 10 s that Docker allows by default. Every write is atomic, so work
// that is cut off loses nothing.
const stopWithin = 5 * time.Second

// Options configure a sidecar.
type Options struct {
	// Env is the environment, in the form of os.Environ. It names TFWRAP_HOME and the credentials.
	Env []string
	// Dir is the absolute directory that relative paths in Env start from.
	Dir string
	// Log defaults to slog.Default.
	Log *slog.Logger
}

// Run does the sidecar's work and serves HTTP on listener, which it closes. It returns nil when ctx
// ends, and an error only if it cannot start or the listener fails.
func Run(ctx context.Context, listener net.Listener, options Options) error {
	defer listener.Close()
	log := cmp.Or(options.Log, slog.Default())
	runner, err := prepare.Locate(options.Env, options.Dir).OpenRunner(prepare.Caller{})
	if err != nil {
		return err
	}
	defer runner.Close()

	index, registry := history.NewIndex(journal.Open(runner.Home.Journal(), runner.Home.Recovery())), prometheus.NewRegistry()
	guard, err := newGuard(runner, listener.Addr(), log)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           routes(runner.Home, index, registry, guard),
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	keeper := upkeep.New(runner, index, registry, log)
	log.Info("sidecar started", "url", "http://"+listener.Addr().String(), "home", string(runner.Home))
	defer log.Info("sidecar stopped")
	return serve(ctx, server, listener, keeper)
}

func serve(ctx context.Context, server *http.Server, listener net.Listener, keeper *upkeep.Keeper) (err error) {
	ctx, stop := context.WithCancel(ctx)
	served, kept := make(chan error, 1), make(chan struct{})
	go func() { served <- server.Serve(listener) }()
	go func() { keeper.Run(ctx); close(kept) }()
	select {
	case <-ctx.Done():
	case err = <-served:
		err = fmt.Errorf("serve on %s: %w", listener.Addr(), err)
	}
	stop()

	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWithin)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		server.Close()
	}
	select {
	case <-kept:
	case <-deadline.Done():
	}
	return err
}
