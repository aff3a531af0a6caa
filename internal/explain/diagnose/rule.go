package diagnose

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

//go:embed facts.yaml rules/*.yaml
var data embed.FS

// rank decides between rules that match the same error.
type rank string

const (
	// urgent rules are reported first, and beside the error's own cause.
	urgent rank = "urgent"
	// decisive rules know better than the error within: a metadata timeout means missing credentials.
	decisive rank = "decisive"
	// specific rules know a service's code or a program's message. It is the default.
	specific rank = ""
	// general rules know only an HTTP status or a common phrase.
	general rank = "general"
	// wrapper rules know only which step failed.
	wrapper rank = "wrapper"
	// symptom rules know what follows from another failure.
	symptom rank = "symptom"
)

var ranks = []rank{urgent, decisive, specific, general, wrapper, symptom}

func (r rank) order() int { return slices.Index(ranks, r) }

// rule is an entry of a file in rules/. docs/causes.md describes the format.
type rule struct {
	Name  string
	Cause report.Cause `yaml:"-"`
	Rank  rank
	// A rule applies if one of Match does, one of With if there are any, and none of Unless.
	Match, With, Unless patterns
	// Located rules apply only to an error that points to a line of the configuration.
	Located      bool
	Summary, Fix string
	// Subject is the template of the finding's Subject.
	Subject   string
	Hit, Miss string
}

// ruleFile is rules/CAUSE.yaml.
type ruleFile struct {
	About string
	Rules []*rule
}

// ruleSet is the rules, and the patterns of the facts that their texts name.
type ruleSet struct {
	rules    []*rule
	facts    map[string]patterns
	fallback *rule
}

// library panics on a faulty file, which no build that has passed its tests holds.
var library = sync.OnceValue(func() *ruleSet {
	set, err := load()
	if err != nil {
		panic(err)
	}
	return set
})

func load() (*ruleSet, error) {
	set := &ruleSet{}
	err := decode("facts.yaml", &set.facts)
	for _, cause := range report.Causes() {
		var file ruleFile
		err = errors.Join(err, decode(rulePath(cause), &file))
		for _, r := range file.Rules {
			r.Cause = cause
			if len(r.Match) == 0 {
				set.fallback = r
			}
		}
		set.rules = append(set.rules, file.Rules...)
	}
	return set, err
}

func rulePath(cause report.Cause) string { return "rules/" + string(cause) + ".yaml" }

func decode[T any](name string, into *T) error {
	text, err := data.ReadFile(name)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
