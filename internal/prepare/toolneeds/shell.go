package toolneeds

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-shellwords"

	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// shellWords are what sh, bash or zsh do themselves, without looking on PATH.
const shellWords = ` . : alias bg break builtin case cd command continue coproc declare dirs do echo enable eval exec exit
export false fg for function getopts hash help if jobs kill let local mapfile popd print printf pushd pwd read readarray
readonly return select set setopt shift shopt source test time times trap true type typeset ulimit umask unalias unset
until wait which while `

// shellScript returns the script of a command such as `bash -ec SCRIPT`. A login shell is left
// alone, since it sets a PATH of its own.
func shellScript(argv []string) (string, bool) {
	if !slices.Contains([]string{"sh", "bash", "dash", "ash"}, filepath.Base(argv[0])) || len(argv) < 3 {
		return "", false
	}
	for i, arg := range argv[1 : len(argv)-1] {
		letters, isFlag := strings.CutPrefix(arg, "-")
		if arg != "pipefail" && (!isFlag || strings.Trim(letters, "ceuxo") != "") {
			break
		}
		if isFlag && strings.HasSuffix(letters, "c") {
			return argv[i+2], true
		}
	}
	return "", false
}

// script returns the need for a script's first command, if that is a plain one.
func (n Need) script(script string) []Need {
	line := firstLine(script)
	words, err := shellwords.Parse(line)
	if err != nil { // a quote may go on in the next line
		if words = strings.Fields(line); len(words) < 2 || strings.Contains(words[0], "=") || words[1][0] == '(' {
			return nil
		}
	}
	n.viaShell = true
	n.Certain = n.Certain && !strings.Contains(line, "||")
	return n.words(words)
}

// words returns the need for a command that may follow assignments to variables.
func (n Need) words(words []string) []Need {
	for len(words) > 0 && strings.Contains(words[0], "=") {
		n.Env, words = append(slices.Clip(n.Env), strings.ReplaceAll(words[0], "$", module.Gap)), words[1:]
	}
	if len(words) == 0 || !isPlain(words[0]) || slices.Contains(strings.Fields(shellWords), words[0]) {
		return nil
	}
	if _, ownPath := n.Env.Lookup("PATH"); ownPath || slices.Contains(n.Env, module.Gap) {
		n.Certain = false
	}
	return n.run(words)
}

// firstLine returns the first line that does something, with those that continue it.
func firstLine(script string) string {
	script = strings.NewReplacer("\\\r\n", "", "\\\n", "").Replace(script)
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		setsOptions := strings.HasPrefix(line, "set -") && !strings.ContainsAny(strings.TrimSuffix(line, ";"), ";&|")
		if line != "" && line[0] != '#' && !setsOptions {
			return line
		}
	}
	return ""
}

// isPlain reports whether a shell takes a word for the name of a program just as it is written.
func isPlain(word string) bool {
	return word != "" && word[0] != '-' && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_./+-@ ", r)
	})
}
