// Package args reads a Terraform command line as Terraform would. It only answers questions:
// the arguments themselves reach Terraform as they were typed.
package args

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/files"
)

// Invocation is one command line, with TF_CLI_ARGS and TF_CLI_ARGS_<command> taken into account.
type Invocation struct {
	// Args are the arguments as typed.
	Args []string
	// Chdir is the value of -chdir, or "".
	Chdir string
	// Command includes its subcommand: "plan", "state rm". It is "" if there is none.
	Command string
	// Flags are in the order in which Terraform reads them, so a later one wins.
	Flags []Flag
	// Operands are the command's other arguments, such as a saved plan.
	Operands []string

	// afterCommand is the index in Args of the first argument after the command's words.
	afterCommand int
}

// Flag is one option, named without its dashes. A switch has the value "true".
type Flag struct {
	Name, Value string
}

var subcommands = map[string][]string{
	"env":       {"list", "select", "new", "delete"},
	"metadata":  {"functions"},
	"providers": {"lock", "mirror", "schema"},
	"state":     {"identities", "list", "ls", "mv", "move", "pull", "push", "remove", "replace-provider", "rm", "show"},
	"workspace": {"list", "select", "new", "delete", "show"},
}

// valueFlags are the options whose value may be the next argument.
var valueFlags = []string{
	"backend-config", "backup", "backup-out", "config", "exclude", "exclude-file", "filter",
	"from-module", "fs-mirror", "generate-config-out", "id", "invoke", "json-into", "junit-xml",
	"lock-timeout", "lockfile", "net-mirror", "out", "parallelism", "platform", "plugin-dir",
	"replace", "state", "state-out", "target", "target-file", "test-directory", "type", "var",
	"var-file",
}

// Parse never fails: what it cannot read, Terraform will complain of.
func Parse(args []string, env environ.Env) Invocation {
	inv := Invocation{Args: args}
	var global []string
	i := 0
	for ; i < len(args) && strings.HasPrefix(args[i], "-"); i++ {
		if dir, ok := strings.CutPrefix(args[i], "-chdir="); ok {
			inv.Chdir = dir
		} else {
			global = append(global, args[i])
		}
	}
	if i < len(args) {
		inv.Command = args[i]
		i++
	}
	if i < len(args) && slices.Contains(subcommands[inv.Command], args[i]) {
		inv.Command += " " + args[i]
		i++
	}
	inv.afterCommand = i

	// Terraform inserts each variable's words right after the command, TF_CLI_ARGS first.
	suffix := strings.NewReplacer(" ", "_", "-", "_").Replace(inv.Command)
	forCommand, _ := shellwords.Parse(env.Get("TF_CLI_ARGS_" + suffix))
	forAll, _ := shellwords.Parse(env.Get("TF_CLI_ARGS"))
	inv.read(slices.Concat(global, forCommand, forAll, args[i:]))
	return inv
}

// ParseProgram reads the command line of another program, whose name comes first. It keeps the options,
// since they may hold secrets or -detailed-exitcode.
func ParseProgram(args []string, env environ.Env) Invocation {
	return Invocation{Command: Exec, Args: args, Flags: Parse(args, env).Flags}
}

func (inv *Invocation) read(words []string) {
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "--" {
			inv.Operands = append(inv.Operands, words[i+1:]...)
			return
		}
		if len(word) < 2 || word[0] != '-' {
			inv.Operands = append(inv.Operands, word)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case hasValue:
		case slices.Contains(valueFlags, name) && i+1 < len(words):
			i++
			value = words[i]
		default:
			value = "true"
		}
		inv.Flags = append(inv.Flags, Flag{name, value})
	}
}

// Values returns every value given for an option.
func (inv Invocation) Values(name string) []string {
	var values []string
	for _, flag := range inv.Flags {
		if flag.Name == name {
			values = append(values, flag.Value)
		}
	}
	return values
}

// Value returns the value of an option that counts, which is the last.
func (inv Invocation) Value(name string) (string, bool) {
	values := inv.Values(name)
	if len(values) == 0 {
		return "", false
	}
	return values[len(values)-1], true
}

// Bool reports whether a switch is on.
func (inv Invocation) Bool(name string) bool {
	value, _ := inv.Value(name)
	on, _ := strconv.ParseBool(value)
	return on
}

// Informational reports whether Terraform will only print its help or its version.
func (inv Invocation) Informational() bool {
	return inv.Command == "" || inv.Command == "version" || inv.Command != Exec && inv.AsksHelp()
}

// AsksHelp reports whether an option asks for the help or the version. Another program may mean something else by it.
func (inv Invocation) AsksHelp() bool {
	return slices.ContainsFunc([]string{"help", "h", "version", "v"}, inv.Bool)
}

// OneShotFiles returns the files of variables or settings that can be read only once, such as
// /dev/stdin or a shell's <(…). Nothing but the user's own command may open them.
func (inv Invocation) OneShotFiles(dir string) []string {
	return slices.DeleteFunc(slices.Concat(inv.Values("var-file"), inv.Values("backend-config")), func(path string) bool {
		return !files.Exists(Resolve(dir, path)) || files.IsRegular(Resolve(dir, path))
	})
}

// Variables returns the -var and -var-file options for another command, but for files that can be read only once.
func (inv Invocation) Variables(dir string) (options []string) {
	oneShot := inv.OneShotFiles(dir)
	for _, flag := range inv.Flags {
		if flag.Name == "var" || flag.Name == "var-file" && !slices.Contains(oneShot, flag.Value) {
			options = append(options, "-"+flag.Name+"="+flag.Value)
		}
	}
	return options
}

// SavedPlan returns the plan file that an apply was given, as typed, or "".
func (inv Invocation) SavedPlan() string {
	if inv.Has(Applies) {
		return inv.SavedFile()
	}
	return ""
}

// SavedFile returns the plan or the state that an apply or a show was given, as typed, or "".
func (inv Invocation) SavedFile() string {
	if inv.Has(ReadsSavedFile) && len(inv.Operands) > 0 {
		return inv.Operands[0]
	}
	return ""
}

// Off reports whether a switch that is on by default has been turned off.
func (inv Invocation) Off(name string) bool {
	_, given := inv.Value(name)
	return given && !inv.Bool(name)
}

// Partial reports whether the options keep the command to a part of its project.
func (inv Invocation) Partial() bool {
	return inv.Bool("refresh-only") || slices.ContainsFunc(inv.Flags, func(flag Flag) bool {
		return slices.Contains([]string{"target", "target-file", "exclude", "exclude-file", "invoke"}, flag.Name)
	})
}

// Split returns the typed arguments up to and including the command's words, and those after.
func (inv Invocation) Split() (head, tail []string) {
	return slices.Clone(inv.Args[:inv.afterCommand]), slices.Clone(inv.Args[inv.afterCommand:])
}

// Dir returns the directory in which Terraform works when it is started in cwd.
func (inv Invocation) Dir(cwd string) string {
	return Resolve(cwd, inv.Chdir)
}

// Resolve returns where a process that works in dir finds path.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	// The kernel takes ".." from the real directory, not from a link that led to it.
	if strings.Contains(path, "..") {
		dir = files.Physical(dir)
	}
	return filepath.Join(dir, path)
}
