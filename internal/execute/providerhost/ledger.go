package providerhost

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/tfwrap/tfwrap/policy"
)

// Ledger records the calls that Terraform made to hosted providers, each kind once. The zero value
// is ready, and a nil one records nothing.
type Ledger struct {
	mu    sync.Mutex
	calls map[policy.Call]bool
}

func (l *Ledger) record(call policy.Call) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.calls == nil {
		l.calls = map[policy.Call]bool{}
	}
	l.calls[call] = true
}

// Calls returns the calls so far, in no order.
func (l *Ledger) Calls() []policy.Call {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.calls))
}

// describe returns what the policy needs to know of a request.
func (p *provider) describe(r request) policy.Call {
	made := r.call()
	call := policy.Call{Provider: p.source, Method: made.Method, ResourceType: made.ResourceType}
	if made.Method == "ReadDataSource" && made.ResourceType == "http" {
		call.HTTPMethod = httpMethod(r.body)
	}
	return call
}

// httpMethod returns the method that a read of an http data source uses, or "" if it cannot be told.
func httpMethod(read message) string {
	const configField, msgpackField = 2, 1
	encoded := read.field(configField).field(msgpackField)
	objectType, err := msgpack.ImpliedType(encoded)
	if err != nil || !objectType.IsObjectType() {
		return ""
	}
	config, err := msgpack.Unmarshal(encoded, objectType)
	switch {
	case err != nil:
		return ""
	case !objectType.HasAttribute("method") || config.GetAttr("method").IsNull():
		return "GET"
	}
	if method := config.GetAttr("method"); method.IsKnown() && method.Type() == cty.String {
		return cmp.Or(method.AsString(), "GET")
	}
	return ""
}
