package recovery

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
)

// word is the first word of a line of notes.
//
// A trail's notes have one line for each thing that Terraform said it did: a word, and for some an
// address, and after a tab a digest of an id. tfwrap writes them as the output passes, and the keeper
// goes on once tfwrap is dead. Nothing else of the output is kept but a state that was printed.
type word string

const (
	process    word = "process"
	refreshing word = "refreshing"
	creating   word = "creating"
	created    word = "created"
	changing   word = "changing"
	changed    word = "changed"
	imported   word = "imported"
	planning   word = "planning"
	planned    word = "planned"
	complete   word = "complete"
	partial    word = "partial"
	failed     word = "failed"
	cutOff     word = "cut-off"
	aborted    word = "aborted"
	unsaved    word = "unsaved"
	lockKept   word = "lock-kept"
)

// pattern is a text in Terraform's output, and the word that is noted for it.
type pattern struct {
	text string
	word word
}

// lineStarts begin a line. The first that fits counts.
var lineStarts = []pattern{
	{"Apply complete! ", complete}, {"Destroy complete! ", complete},
	{"Plan: ", planned}, {"No changes. ", planned}, {"Changes to Outputs:", planned},
	{"Warning: Applied changes may be incomplete", partial},
	{"Error: Failed to persist state to backend", unsaved}, {"Error: Error releasing the state lock", lockKept},
	{"Error: Plugin did not respond", cutOff}, {"Error: Plugin error", cutOff}, {"Error: Request cancelled", cutOff},
	{"Interrupt received", cutOff}, {"Two interrupts received", aborted}, {"Error: ", failed},
	{"Apply cancelled.", failed}, {"Destroy cancelled.", failed},
}

// steps follow an address.
var steps = []pattern{
	{": Creating...", creating}, {": Still creating...", creating}, {": Creation complete", created},
	{": Modifying...", changing}, {": Modifications complete", changed},
	{": Destroying...", changing}, {": Destruction complete", changed},
	{": Import complete", imported}, {": Refreshing state...", refreshing}, {": Reading...", planning},
}

const (
	jsonMessage = `"@message":"`
	// provisioner follows the address in a line of a provisioner's own output.
	provisioner = "-exec): "
	// A printed state is JSON from its first column on, never coloured by line, boxed or wrapped.
	// OpenTofu's, encrypted or not, and the one in -json output, are each a single line.
	stateStart, encryptedField, jsonDump = `  "version": 4,`, `"encrypted_data":"`, jsonMessage + "Emergency state dump"
	compactStart                         = `{"version":4,`
)

// keeperScript is observer as a shell script, for the process that outlives tfwrap (the keeper), with
// $1 the trail and $2 errored.tfstate.
// It cannot make a digest, so it leaves ids out.
func keeperScript() string {
	var cases strings.Builder
	for _, s := range lineStarts {
		action := ""
		if s.word == unsaved {
			action = "; conclude" // now, since the clone may be deleted the moment Terraform ends
		}
		fmt.Fprintf(&cases, "'%s'*) note %s%s ;;\n", s.text, s.word, action)
	}
	for _, s := range steps {
		fmt.Fprintf(&cases, "*'%[1]s'*) step %[2]s \"${line%%%%'%[1]s'*}\" ;;\n", s.text, s.word)
	}
	return `
trail=$1 errored=$2
note() { printf '%s\n' "$1" >>"$trail/` + notesFile + `"; }
step() {
	name=${2%%\[*}
	case ${name%% (deposed *} in *' '*) ;; *.*) note "$1 $2" ;; esac
}
keep() { printf '%s\n' "$1" >>"$trail/` + printedFile + `"; }
conclude() {
	[ -f "$errored" ] && [ ! -L "$errored" ] && cat "$errored" >"$trail/copying" &&
		mv "$trail/copying" "$trail/` + erroredFile + `" && sync "$trail/` + erroredFile + `"
}
observe() {
	colour=$(printf '\033[') printing=
	while IFS= read -r line; do
		case $printing$line in
		'` + stateStart + `'*) printing=yes; keep '{'; keep "$line"; continue ;;
		'yes}'*) printing=; keep '}'; continue ;;
		'yes '*) keep "$line"; continue ;;
		'` + compactStart + `'* | '{'*'` + encryptedField + `'* | '{'*'` + jsonDump + `'*) keep "$line"; continue ;;
		'{"@level"'*) line=${line#*'` + jsonMessage + `'} ;;
		' '*) continue ;;
		esac
		while case $line in *"$colour"*) ;; *) false ;; esac; do
			rest=${line#*"$colour"}
			line=${line%%"$colour"*}${rest#*m}
		done
		line=${line#'│ '}
		case $line in
		' '* | *'` + provisioner + `'*) ;;
		` + cases.String() + `
		esac
	done
}
`
}

// activity sums up a trail's notes.
type activity struct {
	terraform proc.ID
	said      map[word]bool
	// creates are in the order in which they began.
	creates []orphan
	// unfinished counts the changes of each address that began, less those that ended.
	unfinished map[string]int
	imports    []string
}

func readActivity(notes string, replaced []string) activity {
	a := activity{said: map[word]bool{}, unfinished: map[string]int{}}
	inState, createAt := map[string]bool{}, map[string]int{}
	for _, address := range replaced {
		inState[address] = true
	}
	for line := range strings.Lines(notes) {
		line, whole := strings.CutSuffix(line, "\n")
		if !whole {
			break
		}
		first, rest, _ := strings.Cut(line, " ")
		address, id, _ := strings.Cut(rest, "\t")
		if strings.Contains(address, `[\"`) { // the keeper has it from -json output
			_ = json.Unmarshal([]byte(`"`+address+`"`), &address)
		}
		a.said[word(first)] = true
		switch w := word(first); w {
		case process:
			_ = json.Unmarshal([]byte(rest), &a.terraform)
		case refreshing:
			inState[address] = true
		case changing:
			a.unfinished[address]++
		case changed:
			a.unfinished[address]--
		case imported:
			a.imports = append(a.imports, address)
		case creating, created:
			if _, begun := createAt[address]; !begun {
				createAt[address] = len(a.creates)
				a.creates = append(a.creates, orphan{Address: address, Replaces: inState[address]})
				a.unfinished[address]++
			}
			if w == created {
				a.creates[createAt[address]].Finished, a.creates[createAt[address]].ID = true, id
				a.unfinished[address]--
			}
		}
	}
	return a
}

func (a activity) saidAny(words ...word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return a.said[w] })
}

// worked reports whether Terraform did something that it does only once it has the state's lock.
func (a activity) worked() bool {
	return a.saidAny(refreshing, planning, planned, creating, changing, imported, complete, unsaved, lockKept)
}

// ended reports whether Terraform came to its own end, at which it saves the state and unlocks it.
// It prints its errors only then.
func (a activity) ended() bool {
	return a.saidAny(complete, failed, unsaved, lockKept) && !a.said[aborted]
}

// unfinishedChanges returns the addresses at which a change began and did not succeed.
func (a activity) unfinishedChanges() []string {
	var addresses []string
	for address, n := range a.unfinished {
		if n > 0 {
			addresses = append(addresses, address)
		}
	}
	slices.Sort(addresses)
	return addresses
}
