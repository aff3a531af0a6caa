package crash

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// suspects is what a provider was doing when it died.
type suspects struct {
	// doing completes "crashed while ", or is "".
	doing string
	// addresses were in flight. Of the candidates, some were, and nothing tells which.
	addresses, candidates []string
	// bystanders were in flight beside a call that is known to be the cause.
	bystanders []string
	types      []string
}

// belongs reports whether a resource's type is a provider's, as far as names tell: google-beta's
// types begin with google.
func belongs(r outcome.Resource, p outcome.Process) bool {
	name, _ := r.Type()
	prefix, _, _ := strings.Cut(name, "_")
	first, _, _ := strings.Cut(p.Name(), "-")
	return prefix == first || prefix == p.Name()
}

func filter(resources []outcome.Resource, keep func(outcome.Resource) bool) []outcome.Resource {
	return slices.DeleteFunc(slices.Clone(resources), func(r outcome.Resource) bool { return !keep(r) })
}

func addressesOf(resources []outcome.Resource) []string {
	var addresses []string
	for _, r := range resources {
		addresses = append(addresses, r.Address)
	}
	return addresses
}

func typesOf(resources []outcome.Resource) []string {
	var types []string
	for _, r := range resources {
		name, _ := r.Type()
		types = append(types, name)
	}
	return slices.Compact(slices.Sorted(slices.Values(types)))
}

// fromOutput works from Terraform's output alone. Its errors name the calls that were cut off, but
// also those that came too late; its progress lines tell the two apart.
func fromOutput(death outcome.Death, seen outcome.Outcome) suspects {
	lost := filter(seen.Resources, func(r outcome.Resource) bool { return r.Unanswered })
	ours := func(r outcome.Resource) bool { return belongs(r, death.Process) }
	if named := filter(lost, ours); len(named) > 0 || len(seen.Deaths) > 1 {
		lost = named
	}
	if len(lost) == 0 {
		return unnamed(filter(seen.Resources, ours), filter(death.Busy, ours), seen.Unanswered)
	}
	begun := filter(lost, isUnderWay)
	switch {
	case len(begun) > 0 && (len(begun) == len(lost) || begun[0].Unfinished().Has(terraform.Changes)):
		return suspects{doing: doingAll(begun), addresses: addressesOf(begun), types: typesOf(begun)}
	case len(lost) == 1:
		return suspects{doing: "planning " + lost[0].Address, addresses: addressesOf(lost), types: typesOf(lost)}
	}
	return suspects{candidates: addressesOf(lost), types: typesOf(lost)}
}

func isUnderWay(r outcome.Resource) bool { return r.Unfinished()&^terraform.Refresh != 0 }

// unnamed is for errors that name no resource. The only evidence is then work that began and got
// no answer, which identifies the resource only if there is exactly one.
func unnamed(all, busy []outcome.Resource, unanswered bool) suspects {
	cutOff := filter(all, func(r outcome.Resource) bool { return isUnderWay(r) && !r.Answered })
	if len(cutOff) == 1 && unanswered {
		return suspects{doing: doingAll(cutOff), addresses: addressesOf(cutOff), types: typesOf(cutOff)}
	}
	if len(busy) == 0 { // the log told of the death before the output told of the work, or after its failure
		busy = cutOff
	}
	return suspects{candidates: addressesOf(busy), types: typesOf(busy)}
}

func doingAll(resources []outcome.Resource) string {
	verb := resources[0].Unfinished().Doing()
	if slices.ContainsFunc(resources, func(r outcome.Resource) bool { return r.Unfinished().Doing() != verb }) {
		verb = "working on"
	}
	if len(resources) > 2 {
		return fmt.Sprintf("%s %d resources", verb, len(resources))
	}
	return verb + " " + outcome.Listed(addressesOf(resources))
}

// fromCalls works from the calls that tfwrap passed to a hosted provider, which carry only types.
func fromCalls(death outcome.Death, seen outcome.Outcome) suspects {
	var s suspects
	var doings []string
	for i, call := range death.InFlight {
		if slices.Index(death.InFlight, call) < i {
			continue
		}
		count := len(slices.DeleteFunc(slices.Clone(death.InFlight), func(other outcome.Call) bool { return other != call }))
		addresses, certain := resolve(call, count, death, seen)
		if certain {
			s.addresses = append(s.addresses, addresses...)
		} else {
			s.candidates = append(s.candidates, addresses...)
			addresses = nil
		}
		doings = append(doings, describe(call, count, addresses))
		s.types = append(s.types, text.NonEmpty(call.ResourceType)...)
	}
	s.doing = outcome.Listed(doings)
	return s
}

// resolve finds the resources behind some equal calls.
func resolve(call outcome.Call, count int, death outcome.Death, seen outcome.Outcome) (addresses []string, certain bool) {
	matches := func(r outcome.Resource) bool {
		name, isData := r.Type()
		return name == call.ResourceType && isData == strings.Contains(call.Method, "Data")
	}
	all := filter(seen.Resources, matches)
	if busy := filter(death.Busy, matches); len(busy) >= count {
		return addressesOf(busy), len(busy) == count
	}
	if lost := filter(all, func(r outcome.Resource) bool { return r.Unanswered }); death.GaveUp != nil && len(lost) > 0 {
		return addressesOf(lost), len(lost) == count
	}
	// Terraform names every resource that it reads, but of those that it plans only some.
	return addressesOf(all), len(all) == count && strings.HasPrefix(call.Method, "Read")
}

func describe(call outcome.Call, count int, addresses []string) string {
	subject := outcome.Listed(addresses)
	switch {
	case subject != "":
	case count > 1:
		subject = fmt.Sprintf("%d of type %s", count, call.ResourceType)
	default:
		subject = "one " + call.ResourceType
	}
	switch method := call.Method; {
	case strings.HasPrefix(method, "Configure"):
		return "being configured"
	case strings.HasSuffix(method, "ProviderConfig"):
		return "validating its configuration"
	case call.ResourceType == "":
		return "answering " + method
	case method == "ReadDataSource":
		return "reading " + subject
	case method == "ReadResource":
		return "refreshing " + subject
	case method == "PlanResourceChange":
		return "planning " + subject
	case strings.HasPrefix(method, "Validate"):
		return "validating " + subject
	}
	return "answering " + call.Method + " for " + subject
}

// suspectsOf sums up the deaths of one crash. The last tells most: tfwrap repeats calls one at a time.
func suspectsOf(deaths []outcome.Death, seen outcome.Outcome) suspects {
	last := deaths[len(deaths)-1]
	if len(last.InFlight) == 0 {
		return fromOutput(last, seen)
	}
	s := fromCalls(last, seen)
	if last.GaveUp == nil || last.GaveUp.Culprit == (outcome.Call{}) {
		return s
	}
	for _, earlier := range deaths[:len(deaths)-1] {
		for _, call := range earlier.InFlight {
			if call != last.GaveUp.Culprit && !slices.Contains(s.bystanders, call.String()) {
				s.bystanders = append(s.bystanders, call.String())
			}
		}
	}
	return s
}

func (s suspects) evidence() []string {
	var lines []string
	if len(s.addresses) > 0 && !strings.Contains(s.doing, s.addresses[len(s.addresses)-1]) {
		lines = append(lines, "In flight: "+outcome.Listed(s.addresses)+".")
	}
	if len(s.candidates) > 0 {
		lines = append(lines, "Candidates for what was in flight: "+outcome.Listed(s.candidates)+".")
	}
	if len(s.bystanders) > 0 {
		lines = append(lines, "Merely in flight the first time: "+outcome.Listed(s.bystanders)+".")
	}
	return lines
}
