// Package terraform holds what the words of Terraform and OpenTofu mean: the CLI as a value, and the
// addresses of providers and resources. Its subpackages read their files and command lines.
package terraform

import (
	"runtime"

	"github.com/hashicorp/go-version"
)

// The names of the two CLIs, as their binaries have them.
const (
	Terraform = "terraform"
	Tofu      = "tofu"
)

// CLI is a binary that is ready to run.
type CLI struct {
	Name string
	// Version is never nil. It is 0.0.0 for a program that nothing pins and that would not tell.
	Version *version.Version
	// Path is absolute.
	Path string
	// Note is set when required_version is not met, and says why no better CLI could be installed.
	// Terraform will refuse the configuration itself, so it is worth showing only after a failure.
	Note string
}

// DefaultRegistry returns the host of a provider whose source names none.
func (c CLI) DefaultRegistry() string {
	if c.Name == Tofu {
		return TofuRegistry
	}
	return TerraformRegistry
}

func (c CLI) String() string { return c.Name + " " + c.Version.String() }

// Platform is this machine, as Terraform names it.
const Platform = runtime.GOOS + "_" + runtime.GOARCH

// firstUntested is the series after the newest on which tfwrap was compared with the bare command.
var firstUntested = map[string]string{Terraform: "1.17.0", Tofu: "1.13.0"}

// UnknownVersion is the Version of a program that did not tell its own.
func UnknownVersion() *version.Version { return version.Must(version.NewVersion("0.0.0")) }

// AtLeast reports whether the CLI is that release or a later one. A pre-release counts as its release.
func (c CLI) AtLeast(release string) bool {
	return c.Version.Core().GreaterThanOrEqual(version.Must(version.NewVersion(release)))
}

// TooNew reports whether the CLI is newer than any tested, or is a program that did not tell its
// version. It may then read its files in ways that tfwrap does not know, so tfwrap does none of its work for it.
func (c CLI) TooNew() bool {
	return c.AtLeast(firstUntested[c.Name]) || c.Path != "" && c.Version.Equal(UnknownVersion())
}

// EvaluatesBackend reports whether variables may choose the backend or the state's keys, so that the
// CLI's workspace and state commands take them. A CLI that has not been chosen yet does not.
func (c CLI) EvaluatesBackend() bool { return c.Name == Tofu && c.AtLeast("1.8.0") }
