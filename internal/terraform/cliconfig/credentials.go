package cliconfig

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	svchost "github.com/hashicorp/terraform-svchost"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

// Token returns a host's bearer token, or "": from TF_TOKEN_*, else from a credentials block, else
// from the credentials helper.
func (c *Config) Token(ctx context.Context, host svchost.Hostname) (string, error) {
	for _, entry := range slices.Backward(c.places.env) {
		name, token, _ := strings.Cut(entry, "=")
		if encoded, ok := strings.CutPrefix(name, "TF_TOKEN_"); ok && decodeHost(encoded) == host {
			return token, nil
		}
	}
	if token, ok := c.tokens[host]; ok {
		return token, nil
	}
	for name, args := range c.helpers {
		return c.askHelper(ctx, name, args, host)
	}
	return "", nil
}

// decodeHost reads the name of a variable, in which _ stands for a dot and __ for a hyphen.
func decodeHost(encoded string) svchost.Hostname {
	host, _ := svchost.ForComparison(svchost.ForDisplay(strings.NewReplacer("__", "-", "_", ".").Replace(encoded)))
	return host
}

// askHelper runs the helper itself, since the library that can gives it tfwrap's environment and not the run's.
func (c *Config) askHelper(ctx context.Context, name string, args []string, host svchost.Hostname) (string, error) {
	programs := c.places.helpers(name)
	switch len(programs) {
	case 0:
		return "", nil // the CLI goes on without one too
	case 1:
	default:
		return "", fmt.Errorf("the credentials helper %s is installed more than once: %s", name, strings.Join(programs, ", "))
	}
	helper := exec.CommandContext(ctx, programs[0], slices.Concat(args, []string{"get", host.String()})...)
	helper.Dir, helper.Env = c.places.cwd, c.places.env
	answer, err := helper.Output()
	if err != nil {
		return "", fmt.Errorf("the credentials helper %s failed for %s: %w", name, host.ForDisplay(), err)
	}
	var credentials struct{ Token string }
	if json.Unmarshal(answer, &credentials) != nil {
		return "", fmt.Errorf("the credentials helper %s did not answer in JSON", name)
	}
	return credentials.Token, nil
}

// helpers returns the programs of a credentials helper, whose names may end in a version.
func (p places) helpers(name string) []string {
	var programs []string
	for _, dir := range p.pluginDirs() {
		for _, dir := range []string{dir, filepath.Join(dir, terraform.Platform)} {
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				rest, ok := strings.CutPrefix(entry.Name(), "terraform-credentials-"+name)
				if ok && (rest == "" || strings.HasPrefix(rest, "_v")) {
					programs = append(programs, filepath.Join(dir, entry.Name()))
				}
			}
		}
	}
	return programs
}
