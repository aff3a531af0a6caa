package terraform

import "github.com/hashicorp/go-version"

// firstUntested is the series after the newest on which tfwrap was compared with the bare command.
var firstUntested = map[string]string{Terraform: "1.17.0", Tofu: "1.13.0"}

// AtLeast reports whether the CLI is that release or a later one. A pre-release counts as its release.
func (c CLI) AtLeast(release string) bool {
	return c.Version.Core().GreaterThanOrEqual(version.Must(version.NewVersion(release)))
}

// TooNew reports whether the CLI is newer than any tested, or is a program that did not tell its
// version. It may then read its files in ways that tfwrap does not know, so tfwrap does none of its work for it.
func (c CLI) TooNew() bool {
	return c.AtLeast(firstUntested[c.Name]) || c.Path != "" && c.Version.Equal(UnknownVersion())
}

// UnknownVersion is the Version of a program that did not tell its own.
func UnknownVersion() *version.Version { return version.Must(version.NewVersion("0.0.0")) }

// EvaluatesBackend reports whether variables may choose the backend or the state's keys, so that the
// CLI's workspace and state commands take them. A CLI that has not been chosen yet does not.
func (c CLI) EvaluatesBackend() bool { return c.Name == Tofu && c.AtLeast("1.8.0") }
