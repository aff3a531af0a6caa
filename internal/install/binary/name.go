package binary

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// other returns the name of the CLI that is not the named one.
func other(name string) string {
	if name == terraform.Tofu {
		return terraform.Terraform
	}
	return terraform.Tofu
}

// Chosen returns the CLI that a pin or TFWRAP_CLI chooses for the request's directory, whatever the
// shim is called, and whether the pin gives a version too. The name is "" if nothing chooses.
// Atlantis names a CLI for every project, so that counts only where the files are not the other one's.
func Chosen(r Request) (name string, hasVersion bool, err error) {
	r.ShimName = ""
	if isTofuProject(r.Dir) {
		r.Env = r.Env.Without(atlantisVersion, atlantisDistribution)
	}
	p, err := r.firstPin()
	if err == nil && p.name == "" {
		p.name, err = r.nameIn("TFWRAP_CLI")
	}
	return p.name, p.text != "", err
}

// Present reports whether the named CLI is on PATH, or is asked for by a pin or a variable. A link to
// tfwrap is neither, and nor is a CLI that some other project has brought into the store.
func Present(r Request, name string) bool {
	for _, variable := range []string{"TFWRAP_CLI", atlantisDistribution} {
		if named, _ := r.nameIn(variable); named == name {
			return true
		}
	}
	if r.Repo.CLI != nil && r.Repo.CLI.Name == name || r.IsOnPath(name) ||
		slices.ContainsFunc(r.Operator.Pins.CLIs, func(pin config.CLIPin) bool { return pin.Name == name }) {
		return true
	}
	p, err := r.filePin(name)
	return p.name == name || err != nil
}

// isUnbackedShim reports whether tfwrap was called by the plain name of a CLI that nobody has installed or
// asked for, where the other one is in use. The call then fails as it would without the link.
func (r Request) isUnbackedShim() bool {
	return (r.ShimName == terraform.Terraform || r.ShimName == terraform.Tofu) && !Present(r, r.ShimName) && Present(r, other(r.ShimName))
}

// IsOnPath reports whether PATH has a program of this name that is not tfwrap.
func (r Request) IsOnPath(name string) bool {
	return slices.ContainsFunc(r.Env.LookPathAll(name), func(path string) bool { return !r.examine(path).isTfwrap() })
}

func (r Request) unpinnedName() (string, error) {
	if name, err := r.nameIn("TFWRAP_CLI"); name != "" || err != nil {
		return name, err
	}
	if r.IsOnPath(terraform.Tofu) && (!r.IsOnPath(terraform.Terraform) || r.Env.Get(atlantisVersion) == "" && isTofuProject(r.Dir)) {
		return terraform.Tofu, nil
	}
	return terraform.Terraform, nil
}

// isTofuProject reports whether Terraform would get a directory wrong: it would replace the providers
// of OpenTofu's lock file, or miss a .tofu file for which there is no .tf file.
func isTofuProject(dir string) bool {
	if lock, err := lockfile.Read(dir); err == nil {
		from := func(name string) bool {
			return slices.ContainsFunc(lock.Providers, func(p lockfile.Provider) bool {
				return strings.HasPrefix(p.Source, terraform.CLI{Name: name}.DefaultRegistry()+"/")
			})
		}
		if from(terraform.Tofu) != from(terraform.Terraform) {
			return from(terraform.Tofu)
		}
	}
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		stem, isTofu := strings.CutSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tofu")
		return isTofu && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") &&
			!files.IsRegular(filepath.Join(dir, stem+".tf")) && !files.IsRegular(filepath.Join(dir, stem+".tf.json"))
	})
}
