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
