package args

// Exec is the command of a run that starts another program in place of the CLI.
const Exec = "exec"

// Traits is a set of the things that tfwrap knows of a command. A command that it does not know has none.
type Traits uint32

// What a command does.
const (
	// Installs is for init.
	Installs Traits = 1 << iota
	// Previews is for plan, and Applies for the commands that change infrastructure.
	Previews
	Applies
	// Imports adds its first operand to the state.
	Imports
	// LocksState is for a command that locks or writes the state, and Unlocks for one that breaks the lock.
	LocksState
	Unlocks
	StartsProviders
	// Validates is for a command whose purpose is the providers' verdict, and SchemaOnly for one that
	// asks them for nothing but their schemas.
	Validates
	SchemaOnly
	// RunsProgram is for Exec.
	RunsProgram

	// What it needs of init. A command that starts providers needs them all installed, and one that
	// opens the backend needs the locked ones.

	NeedsModules
	NeedsBackend
	// ReadsSavedFile is for a command whose operand, a plan or a state, stands for the configuration and the backend.
	ReadsSavedFile
	// Standalone commands use no module, provider or tool.
	Standalone

	// What tfwrap may do with it.

	Hostable
	Retryable
	// Abortable commands change nothing, so one that ignores an interrupt may be given a second.
	Abortable

	// How its output is used.

	// ForPeople output is read by a person, where that of other commands may be parsed.
	ForPeople
	// Probes is for a command that Atlantis and Terragrunt run to find their way, and whose failure they expect.
	Probes
	// EditsLines is for a command that needs its input and output to be one terminal.
	EditsLines

	// Plans is for each command that works out or carries out a plan.
	Plans = Previews | Applies

	evaluates = StartsProviders | NeedsModules | NeedsBackend
	writes    = LocksState | NeedsBackend
)

var commands = map[string]Traits{
	"init":    Installs | Retryable | Abortable | ForPeople,
	"plan":    Previews | evaluates | LocksState | Hostable | Retryable | Abortable | ForPeople,
	"apply":   Applies | evaluates | LocksState | ReadsSavedFile | ForPeople,
	"destroy": Applies | evaluates | LocksState | ForPeople,
	"import":  Imports | evaluates | LocksState | ForPeople,
	"refresh": evaluates | LocksState | ForPeople,

	"validate":         Validates | StartsProviders | NeedsModules | Hostable | Abortable,
	"show":             SchemaOnly | evaluates | ReadsSavedFile | Hostable | Abortable,
	"providers schema": SchemaOnly | evaluates | Hostable,
	"console":          evaluates | EditsLines,
	"graph":            evaluates,
	"query":            evaluates,
	"state show":       evaluates,
	"test":             StartsProviders | NeedsModules,
	"modules":          NeedsModules,
	"providers":        NeedsModules | NeedsBackend,

	"taint": writes, "untaint": writes, "state push": writes, "state replace-provider": writes,
	"state mv": writes, "state move": writes, "state rm": writes | ForPeople, "state remove": writes,
	"force-unlock": Unlocks | NeedsBackend,

	"output": NeedsBackend, "state pull": NeedsBackend,
	"state list": NeedsBackend, "state ls": NeedsBackend, "state identities": NeedsBackend,

	"workspace show": Probes, "workspace list": Probes | NeedsBackend, "workspace select": Probes | NeedsBackend,
	"workspace new": NeedsBackend, "workspace delete": NeedsBackend,
	"env list": NeedsBackend, "env select": NeedsBackend, "env new": NeedsBackend, "env delete": NeedsBackend,

	"fmt": Standalone, "login": Standalone, "logout": Standalone,
	Exec: RunsProgram,
}

// Of returns the traits of a command, such as "state rm".
func Of(command string) Traits { return commands[command] }

// Has reports whether any of these traits is in the set.
func (t Traits) Has(these Traits) bool { return t&these != 0 }

// Has reports whether the command line has any of these traits. One that only prints the CLI's help
// or version is Standalone, whatever its command.
func (inv Invocation) Has(these Traits) bool {
	if inv.Informational() {
		return Standalone.Has(these)
	}
	return Of(inv.Command).Has(these)
}
