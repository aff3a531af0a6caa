package providerhost

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"github.com/tfwrap/tfwrap/policy"
)

// provider is everything behind one provider address: its instances, and the answers that do not
// depend on a configuration.
type provider struct {
	program
	// unchanged verifies the package again.
	unchanged func() error
	policy    policy.Policy
	ledger    *Ledger
	memo      *memo
	// trustVerdicts is false where a validation is the command's result, and not a step towards it.
	trustVerdicts bool
	protocol      int
	asking        singleflight.Group
	// hasStarted is set once a process has made its handshake.
	hasStarted atomic.Bool
	// sensitive is what the schema calls sensitive in the calls so far.
	sensitive sensitiveValues

	mu sync.Mutex
	// instances holds every instance that there has been, and pool those that no connection owns.
	instances []*instance
	pool      []*lease
	closed    bool
	schema    message
	answers   map[string]message
	// validated and configured hold the DynamicValues of the provider's configurations.
	validated, configured []message
	// fault is set once the host itself has failed a call.
	fault error
}

// lease is an instance that was never configured, and the use that is being made of it.
type lease struct {
	*instance
	calls int
	// validating is set during a validation of the provider's configuration. Terraform never has
	// one process make two at once, so neither does the host.
	validating bool
}

// open learns the protocol version, which Terraform must be told beforehand. If that is remembered,
// no process is waited for, except with startFirst. One is started all the same, unless the remembered
// schema is all that the command needs.
func (p *provider) open(ctx context.Context, schemaOnly, startFirst bool) error {
	if p.recallSchema(); p.schema != nil && schemaOnly {
		return nil
	}
	first, done, err := p.borrow(false)
	if err != nil {
		return err
	}
	defer done()
	if p.protocol != 0 && !startFirst {
		return nil
	}
	l, err := first.await(ctx, whenConnected)
	if err != nil {
		return cmp.Or(first.startFailure(), context.Cause(ctx), fmt.Errorf("%s %s crashed as it started", p.source, p.version))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.protocol = cmp.Or(p.protocol, l.protocol)
	return p.fault
}

// started notes a process's handshake.
func (p *provider) started(protocol int) {
	p.hasStarted.Store(true)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.protocol != 0 && p.protocol != protocol {
		p.fault = fmt.Errorf("%s %s speaks protocol %d, where it spoke %d before", p.source, p.version, protocol, p.protocol)
		p.memo.forget(question(schemaRequest(p.protocol)))
	}
}

// find returns a pooled instance that suits, or a new one. It is called with mu held.
func (p *provider) find(suits func(*lease) bool) (*lease, error) {
	if p.closed {
		return nil, errGone
	}
	if i := slices.IndexFunc(p.pool, suits); i >= 0 {
		return p.pool[i], nil
	}
	fresh := &lease{instance: newInstance(p)}
	p.instances, p.pool = append(p.instances, fresh.instance), append(p.pool, fresh)
	return fresh, nil
}

// borrow lends an unconfigured instance for one call.
func (p *provider) borrow(toValidate bool) (in *instance, done func(), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l, err := p.find(func(l *lease) bool { return !toValidate || !l.validating })
	if err != nil {
		return nil, nil, err
	}
	l.calls++
	l.validating = l.validating || toValidate
	return l.instance, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		l.calls--
		l.validating = l.validating && !toValidate
	}, nil
}

// adopt takes an instance out of the pool for good. No other connection has a call on it, or ever will.
func (p *provider) adopt() (*instance, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l, err := p.find(func(l *lease) bool { return l.calls == 0 })
	if err != nil {
		return nil, err
	}
	p.pool = slices.DeleteFunc(p.pool, func(other *lease) bool { return other == l })
	return l.instance, nil
}

// callShared answers for a connection that has no configuration.
func (p *provider) callShared(ctx context.Context, r request) (message, error) {
	switch r.route {
	case routeSchema:
		return p.getSchema(ctx, r)
	case routeIdentitySchemas, routeValidateConfig:
		return p.askOnce(ctx, r)
	default:
		return p.callPooled(ctx, r)
	}
}

func (p *provider) callPooled(ctx context.Context, r request) (message, error) {
	in, done, err := p.borrow(r.route == routeValidateConfig)
	if err != nil {
		return nil, err
	}
	defer done()
	return in.call(ctx, r)
}

// note keeps what the run's report needs to know of a request.
func (p *provider) note(r request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch r.route {
	case routeValidateConfig:
		p.validated = append(p.validated, r.body.field(validateConfig))
	case routeConfigure:
		p.configured = append(p.configured, r.body.field(configureConfig))
	default:
	}
}

// doubt returns what went wrong that might not have without the host, or nil.
func (p *provider) doubt() error {
	p.mu.Lock()
	instances, fault := p.instances, p.fault
	p.mu.Unlock()
	for _, in := range instances {
		if err := in.startFailure(); err != nil {
			return err
		}
	}
	return fault
}

// close ends every process, and returns when their events have been sent.
func (p *provider) close() {
	p.mu.Lock()
	p.closed = true
	instances := p.instances
	p.mu.Unlock()
	var ending sync.WaitGroup
	for _, in := range instances {
		ending.Go(func() {
			in.release()
			in.generations.Wait()
		})
	}
	ending.Wait()
}
