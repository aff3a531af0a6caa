package args

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestWhichCommandsHaveTheTraitsThatSafetyRestsOn(t *testing.T) {
	for traits, want := range map[Traits]string{
		Applies:   "apply, destroy",
		Retryable: "init, plan",
		Hostable:  "plan, providers schema, show, validate",
		Abortable: "init, plan, show, validate",
	} {
		got := slices.DeleteFunc(slices.Sorted(maps.Keys(commands)), func(command string) bool { return !Of(command).Has(traits) })
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	if Of("a-newer-command") != 0 {
		t.Error("an unknown command has traits")
	}
}

func TestEveryCommandOfTheTableCanBeParsed(t *testing.T) {
	for command := range commands {
		if got := Parse(strings.Fields(command+" operand"), nil).Command; got != command {
			t.Errorf("%s is read as %s", command, got)
		}
	}
}

func TestOptionsAndOperands(t *testing.T) {
	type facts struct {
		plan, file       string
		partial, lockOff bool
	}
	for line, want := range map[string]facts{
		"apply p": {plan: "p", file: "p"}, "show p": {file: "p"}, "apply -help p": {}, "import a b": {},
		"plan -target a.b": {partial: true}, "plan -refresh-only": {partial: true}, "plan -refresh-only=false": {},
		"plan -lock=false": {lockOff: true}, "plan -lock=false -lock": {},
	} {
		inv := Parse(strings.Fields(line), nil)
		if got := (facts{inv.SavedPlan(), inv.SavedFile(), inv.Partial(), inv.Off("lock")}); got != want {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
}
