package binary

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

const (
	terraformVersion = ".terraform-version"
	opentofuVersion  = ".opentofu-version"
	toolVersions     = ".tool-versions"
)

// VersionFiles returns the names of the version managers' files that can pin a CLI, in their order.
func VersionFiles() []string { return []string{terraformVersion, opentofuVersion, toolVersions} }

// filePin returns the pin of the nearest directory that has one for the chosen CLI, or for any if
// none is chosen. Where that directory pins both, TFWRAP_CLI may pick.
func (r Request) filePin(chosen string) (pin, error) {
	for _, dir := range config.SearchDirs(r.Dir, r.Root) {
		pins, err := pinsIn(dir, chosen)
		if err != nil {
			return pin{}, err
		}
		if len(pins) > 0 {
			preferred, _ := r.nameIn("TFWRAP_CLI")
			return pins[max(0, slices.IndexFunc(pins, func(p pin) bool { return p.name == preferred }))], nil
		}
	}
	return pin{}, nil
}

func pinsIn(dir, chosen string) ([]pin, error) {
	var pins []pin
	only := map[string]string{terraformVersion: terraform.Terraform, opentofuVersion: terraform.Tofu}
	for _, name := range VersionFiles() {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			if target, linkErr := os.Readlink(path); err != nil && linkErr == nil {
				return nil, config.Mistake(path, 1, fmt.Sprintf("this is a link to %.200q, which cannot be read", target))
			}
			continue
		}
		text, err := config.ReadText(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range versionLines(text, only[name]) {
			if chosen != "" && entry.cli != chosen {
				continue
			}
			p, err := entry.pin(path)
			if err != nil {
				return nil, err
			}
			pins = append(pins, p)
		}
	}
	return pins, nil
}

// versionLine is a line of a version file that speaks of a CLI.
type versionLine struct {
	number    int
	cli, text string
}

// versionLines returns the first line for each CLI. With cli set, the file holds that one's version
// alone; otherwise each line is a tool and its versions, of which the first is the preferred one.
func versionLines(text, cli string) []versionLine {
	var lines []versionLine
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if cli != "" {
			return []versionLine{{i + 1, cli, strings.Join(words, " ")}}
		}
		tool := map[string]string{terraform.Terraform: terraform.Terraform, terraform.Tofu: terraform.Tofu, "opentofu": terraform.Tofu}[words[0]]
		if tool != "" && !slices.ContainsFunc(lines, func(l versionLine) bool { return l.cli == tool }) {
			lines = append(lines, versionLine{i + 1, tool, append(words, "")[1]})
		}
	}
	return lines
}

// pin understands the words of tfenv, tofuenv, tenv, asdf and mise besides versions and constraints.
func (l versionLine) pin(path string) (pin, error) {
	text := strings.Trim(l.text, `"'`)
	p := pin{name: l.cli, text: text, origin: fmt.Sprintf("%s:%d", path, l.number), fromRepo: true}
	word, argument, _ := strings.Cut(text, ":")
	switch {
	case word == "prefix", word == "latest" && argument != "" && filepath.Base(path) == toolVersions:
		text = strings.TrimSuffix(argument, ".")
	case word == "latest" && argument != "":
		if p.pattern, _ = regexp.Compile(argument); p.pattern == nil {
			p.text = "" // it is in a dialect that Go lacks, so the version manager on PATH has to supply it
		}
		return p, nil
	case word == "system", word == "ref", word == "path":
		p.text = "" // no release is meant, so PATH has to supply it
		return p, nil
	case slices.Contains(versionWords(), word), strings.HasPrefix(word, "sub-"):
		p.oldest = word == "min-required"
		return p, nil
	}
	if parsed, ok := parsePin(l.cli, text, p.origin); ok && text != "" {
		parsed.fromRepo = true
		return parsed, nil
	}
	// The file may be a link to anything that the runner can read, so a long line is not repeated.
	shown := "this"
	if len(l.text) <= 16 {
		shown = fmt.Sprintf("%q", l.text)
	}
	hint := cmp.Or(config.Suggest(word, versionWords()), "; write one such as 1.15.5")
	return pin{}, config.Mistake(path, l.number, shown+" is not a version"+hint)
}

func versionWords() []string {
	return []string{"latest", "latest-allowed", "latest-stable", "latest-pre", "min-required", "system"}
}
