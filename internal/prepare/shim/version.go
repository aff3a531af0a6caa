package shim

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// AsksVersion reports whether a command line asks for the version and nothing else.
func AsksVersion(inv args.Invocation) bool {
	asks := inv.Command == "version"
	for _, flag := range inv.Flags {
		switch flag.Name {
		case "version", "v":
			asks = true
		case "json", "no-color":
		default:
			return false
		}
	}
	return asks && (inv.Command == "" || inv.Command == "version") && len(inv.Operands) == 0
}

// PrintVersion prints what the CLI's version command would in dir, without its check for updates.
func PrintVersion(w io.Writer, cli terraform.CLI, dir string, asJSON bool) error {
	providers := map[string]string{}
	if lock, err := lockfile.Read(dir); err == nil {
		for _, provider := range lock.Providers {
			providers[provider.Source] = provider.Version
		}
	}
	if asJSON {
		document := struct {
			Version   string            `json:"terraform_version"`
			Platform  string            `json:"platform"`
			Providers map[string]string `json:"provider_selections"`
			Outdated  *bool             `json:"terraform_outdated,omitempty"`
		}{Version: cli.Version.String(), Platform: terraform.Platform, Providers: providers}
		if cli.Name == terraform.Terraform {
			document.Outdated = new(false)
		}
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(document)
	}
	product := map[string]string{terraform.Terraform: "Terraform", terraform.Tofu: "OpenTofu"}[cli.Name]
	text := fmt.Sprintf("%s v%s\n", product, cli.Version)
	if cli.AtLeast("0.15.0") {
		text += "on " + terraform.Platform + "\n"
	}
	for _, source := range slices.Sorted(maps.Keys(providers)) {
		text += fmt.Sprintf("+ provider %s v%s\n", source, providers[source])
	}
	_, err := io.WriteString(w, text)
	return err
}
