package toolneeds

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/install/tools"
	"github.com/tfwrap/tfwrap/internal/prepare/credhelper"
	"github.com/tfwrap/tfwrap/internal/prepare/shim"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// builtinDir holds the links to tfwrap. A tfwrap beneath another knows its ancestor's by this name.
const builtinDir = "tfwrap-builtin"

// Supply returns env with a link to self on PATH for each built-in that is needed, and for which the
// machine has no program that can run. The links are made beneath runDir. One comes last on PATH, so
// that a real program which is installed during the run wins, unless it has to pass one that cannot run.
func Supply(needs []Need, env environ.Env, runDir, self string) (environ.Env, error) {
	for _, need := range needs {
		name := need.builtin()
		if name == "" {
			continue
		}
		path, err := env.LookPath(name)
		if err == nil && checkRunnable(path, need.viaShell, env) == nil {
			continue
		}
		dir, dirs := filepath.Join(runDir, "last", builtinDir), filepath.SplitList(env.Get("PATH"))
		if err == nil {
			dir = filepath.Join(runDir, builtinDir)
			dirs = slices.Insert(slices.DeleteFunc(dirs, func(other string) bool { return other == dir }), 0, dir)
		} else if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
		if err := shim.Link(self, dir, []string{name}); err != nil {
			return env, fmt.Errorf("supply %s: %w", name, err)
		}
		env = env.With("PATH", strings.Join(dirs, string(filepath.ListSeparator)))
	}
	return env, nil
}

// builtin returns the built-in that can do, or may turn out to do, what is needed, or "".
func (n Need) builtin() string {
	name := n.Command
	if name == module.Gap && slices.Contains(n.Args, "get-token") {
		name = "aws"
	}
	if !credhelper.Is(name) {
		return ""
	}
	unsure := module.HasGap(n.Args...) &&
		(n.Plugin || n.Args[0] == module.Gap || slices.Contains(n.Args, "get-token") || slices.Contains(n.Args, "token"))
	if unsure || credhelper.Answers(name, n.Args) == nil {
		return name
	}
	return ""
}

// IsBuiltin reports whether a path that Locate returned is a link that Supply made.
func IsBuiltin(path string) bool { return filepath.Base(filepath.Dir(path)) == builtinDir }

// Locate returns the program that would run. If none can, the error is a *report.Failure whose text
// goes on from "the run needs NAME, ". It returns neither for a command that is not known.
func (n Need) Locate(env environ.Env) (path string, err error) {
	switch {
	case module.HasGap(n.Command):
		return "", nil
	case !strings.Contains(n.Command, "/"):
		if path, err = env.LookPath(n.Command); err != nil {
			return "", missing("which is not on PATH", credhelper.HowToPin(n.Command))
		}
	case module.HasGap(n.Dir) && !filepath.IsAbs(n.Command):
		return "", nil
	default:
		path = args.Resolve(n.Dir, n.Command)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return "", missing("but there is no "+path, "Correct the path, or name the program without one so that it is looked for on PATH.")
		}
	}
	if IsBuiltin(path) && n.builtin() == "" {
		problem := fmt.Sprintf("which is not on PATH. tfwrap's built-in cannot stand in for it here: %v", credhelper.Answers(n.Command, n.Args))
		return "", missing(problem, credhelper.HowToPin(n.Command))
	}
	return path, checkRunnable(path, n.viaShell, env)
}

func missing(problem, fix string) error {
	return &report.Failure{Cause: report.ExecToolMissing, Err: errors.New(problem), Fix: fix}
}

// checkRunnable adds to tools.CheckRunnable what depends on who starts the program, and on PATH.
func checkRunnable(path string, viaShell bool, env environ.Env) error {
	head, executable := readHead(path)
	line, _, _ := strings.Cut(string(head), "\n")
	interpreter, isScript := strings.CutPrefix(line, "#!")
	if viaShell && executable && !isScript && !bytes.ContainsRune(head, 0) {
		return nil
	}
	if failure, ok := errors.AsType[*report.Failure](tools.CheckRunnable(path)); ok {
		return missing("but "+failure.Error(), failure.Fix)
	}
	if words := strings.Fields(interpreter); isScript && len(words) == 2 && words[0] == "/usr/bin/env" && isPlain(words[1]) {
		if _, err := env.LookPath(words[1]); err != nil && !filepath.IsAbs(words[1]) {
			return missing("a script for "+words[1]+", which is not on PATH", "Install "+words[1]+" on the runner.")
		}
	}
	return nil
}

func readHead(path string) (head []byte, executable bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	head, _ = io.ReadAll(io.LimitReader(file, 256))
	return head, info.Mode()&0o111 != 0
}
