package providerhost

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/policy"
)

// soloLimit is how long a repeated call runs alone. Past it the next one joins it, in case the
// first waits for the second.
const soloLimit = 15 * time.Second

// errGone is what Terraform gets for a call to a dead provider, as it would without tfwrap.
var errGone = status.Error(codes.Unavailable, "the provider process ended")

// instance is a provider process and the ones that replace it. It has at most one at a time, and
// each is given the instance's configuration before any other call.
type instance struct {
	provider *provider
	// turn is held by the repeated call that runs alone.
	turn chan struct{}
	// lives counts the processes that have not been cleared away.
	lives sync.WaitGroup

	mu sync.Mutex
	// life is nil after a crash, until a call needs a process again.
	life      *life
	configure *request
	flights   []*flight
	// suspects counts the calls that a crash cut off and that have not finished since. Other calls
	// wait for cleared, so that a second crash has only one call to blame.
	suspects int
	cleared  chan struct{}
	crashes  []crash
	// ephemeral counts the ephemeral resources that the process holds open or is opening, but for
	// those that are known to hold nothing.
	ephemeral int
	// pinned says why the process cannot be replaced, if it cannot.
	pinned string
	// startErr is set if the instance is over because a process would not start.
	startErr error
	// over is set when no further process will be started. released means that none is wanted.
	over, released bool
}

// life is the part of one process in an instance.
type life struct {
	*process
	// mark finds the programs that the process started. It is set only if the operator lets a call
	// with possible effects be repeated.
	mark proc.Mark
	// connected is closed after the handshake, ready when the process takes calls, and buried when
	// the instance has decided what follows its death.
	connected, ready, buried chan struct{}
}

// flight is a call that has no answer yet.
type flight struct {
	outcome.Call
	// request is the call as the policy sees it.
	request policy.Call
	// own is set for a call that the host makes to prepare a process.
	own     bool
	suspect bool
}

func (in *instance) newFlight(r request) *flight {
	return &flight{Call: r.call(), request: in.provider.describe(r)}
}

func newInstance(p *provider) *instance {
	in := &instance{provider: p, turn: make(chan struct{}, 1)}
	_, _ = in.current()
	return in
}

// current returns the instance's process, and starts one if there is none.
func (in *instance) current() (*life, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.over {
		return nil, errGone
	}
	if in.life == nil {
		l := &life{connected: make(chan struct{}), ready: make(chan struct{}), buried: make(chan struct{})}
		prog := in.provider.program
		if len(in.provider.policy.Repeatable) > 0 {
			l.mark, prog.env = proc.NewMark(prog.env)
		}
		l.process = newProcess(prog, len(in.crashes) > 0)
		in.life = l
		configure := in.configure
		in.lives.Go(func() { in.live(l, configure) })
	}
	return in.life, nil
}

// live follows one process from its start to its end.
func (in *instance) live(l *life, configure *request) {
	startErr := l.start()
	if startErr == nil {
		in.provider.started(l.protocol)
		close(l.connected)
		if err := in.prepare(l, configure); err == nil {
			close(l.ready)
		} else if !errors.Is(err, errGone) {
			in.abandon(l, err.Error())
		}
	}
	end := l.wait()
	in.outwaitPrograms(l)
	in.bury(l, end, startErr)
	close(l.buried)
	l.client.Kill() // releases the connection and the socket's directory
}

// prepare brings a new process to where Terraform believes it to be.
func (in *instance) prepare(l *life, configure *request) error {
	if !in.provider.schemaIsOptional() {
		r := schemaRequest(l.protocol)
		schema, err := in.setUp(l, r)
		if errors.Is(err, errGone) {
			return err
		}
		if err == nil {
			in.provider.learnSchema(r, schema)
		}
	}
	if configure == nil {
		return nil
	}
	response, err := in.setUp(l, *configure)
	if errors.Is(err, errGone) {
		return err
	}
	if err != nil || hasError(response, configureProblems) {
		// Terraform never printed the provider's own words, so they are not quoted.
		return errors.New("it could not be configured again")
	}
	return nil
}

// setUp makes a call of the host's own. If the process dies of it, bury removes the flight.
func (in *instance) setUp(l *life, r request) (message, error) {
	f := in.newFlight(r)
	f.own = true
	if !in.board(f, l) {
		return nil, errGone
	}
	response, err := l.invoke(context.Background(), r)
	if l.lost(context.Background(), err) {
		return nil, errGone
	}
	in.land(f)
	return response, err
}

// await returns a process once it has reached a stage, through as many restarts as are allowed.
func (in *instance) await(ctx context.Context, stage func(*life) chan struct{}) (*life, error) {
	for {
		l, err := in.current()
		if err != nil {
			return nil, err
		}
		select {
		case <-stage(l):
			return l, nil
		case <-l.buried:
		case <-ctx.Done():
			return nil, status.FromContextError(ctx.Err()).Err()
		}
	}
}

func whenConnected(l *life) chan struct{} { return l.connected }
func whenReady(l *life) chan struct{}     { return l.ready }

// call makes a unary call, again and again while the process dies under it and may be replaced.
func (in *instance) call(ctx context.Context, r request) (message, error) {
	f := in.newFlight(r)
	defer in.land(f)
	for {
		l, endTurn, err := in.depart(ctx, f)
		if err != nil {
			return nil, err
		}
		response, err := l.invoke(ctx, r)
		in.provider.sensitive.note(in.provider, r, response)
		lost := l.lost(ctx, err)
		if lost {
			<-l.buried
		} else {
			in.land(f)
		}
		endTurn()
		if !lost {
			if err == nil && r.route == routeConfigure {
				in.configured(l, r)
			}
			return response, err
		}
	}
}

// configured notes the request that every later process must be given. A process that was started
// between the answer and this moment has missed it, so nothing more may be asked of the instance.
func (in *instance) configured(by *life, r request) {
	in.mu.Lock()
	in.configure = &r
	stale := in.life
	in.mu.Unlock()
	if stale != nil && stale != by {
		in.abandon(stale, "it crashed while it was being configured")
	}
}

// depart waits until the call may go, and puts it on a process.
func (in *instance) depart(ctx context.Context, f *flight) (l *life, endTurn func(), err error) {
	for {
		if endTurn, err = in.takeTurn(ctx, f); err != nil {
			return nil, nil, err
		}
		if l, err = in.await(ctx, whenReady); err != nil {
			endTurn()
			return nil, nil, err
		}
		if in.board(f, l) {
			return l, endTurn, nil
		}
		endTurn()
	}
}

// takeTurn lets suspects go one by one, and other calls once no suspect is left.
func (in *instance) takeTurn(ctx context.Context, f *flight) (endTurn func(), err error) {
	in.mu.Lock()
	suspect, cleared := f.suspect, in.cleared
	in.mu.Unlock()
	var turn chan struct{}
	switch {
	case suspect:
		turn, cleared = in.turn, nil
	case cleared == nil:
		return func() {}, nil
	}
	select {
	case turn <- struct{}{}:
		yield := sync.OnceFunc(func() { <-turn })
		timer := time.AfterFunc(soloLimit, func() { yield(); in.acquit(f) })
		return func() { timer.Stop(); yield() }, nil
	case <-cleared:
		return func() {}, nil
	case <-ctx.Done():
		return nil, status.FromContextError(ctx.Err()).Err()
	}
}

// board puts a call on a process, unless that has died or the call must wait for suspects after all.
func (in *instance) board(f *flight, l *life) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.over || in.life != l || (in.suspects > 0 && !f.suspect && !f.own) {
		return false
	}
	in.flights = append(in.flights, f)
	return true
}

// land forgets a call.
func (in *instance) land(f *flight) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.flights = slices.DeleteFunc(in.flights, func(other *flight) bool { return other == f })
	in.setSuspect(f, false)
}

// acquit lets other calls go although this one is still in flight.
func (in *instance) acquit(f *flight) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.setSuspect(f, false)
}

// setSuspect is called with mu held.
func (in *instance) setSuspect(f *flight, suspect bool) {
	switch {
	case suspect && !f.suspect:
		if in.suspects++; in.suspects == 1 {
			in.cleared = make(chan struct{})
		}
	case !suspect && f.suspect:
		if in.suspects--; in.suspects == 0 {
			close(in.cleared)
			in.cleared = nil
		}
	}
	f.suspect = suspect
}

// holdEphemeral counts an ephemeral resource that is opened (+1) or closed (-1).
func (in *instance) holdEphemeral(change int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.ephemeral += change
}

// pin keeps the process from being replaced. The reason completes "It was not restarted: ".
func (in *instance) pin(reason string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.pinned = reason
}

// interrupt passes Stop on, ahead of any call that waits its turn. Nothing is repeated after it.
func (in *instance) interrupt(ctx context.Context, stop request) (message, error) {
	in.mu.Lock()
	in.pinned = "the run was being interrupted"
	l := in.life
	in.mu.Unlock()
	if l == nil {
		return nil, nil
	}
	select {
	case <-l.ready:
		return l.invoke(ctx, stop)
	case <-l.buried:
	case <-ctx.Done():
	}
	return nil, nil
}

// release ends the process as Terraform would: it is asked to, and killed if it lingers.
func (in *instance) release() {
	in.mu.Lock()
	l, again := in.life, in.released
	in.over, in.released = true, true
	in.mu.Unlock()
	switch {
	case l == nil || again:
	case closed(l.ready):
		defer time.AfterFunc(exitGrace, l.abort).Stop()
		l.client.Kill()
	default:
		l.abort()
	}
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
