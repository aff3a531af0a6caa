package config

import (
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfaddr "github.com/hashicorp/terraform-registry-address"
)

// Platforms lists those for which Terraform is published, and so those that a checksum may be for.
func Platforms() []string {
	return []string{
		"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "linux_386", "linux_arm", "linux_s390x",
		"windows_amd64", "windows_arm64", "windows_386", "freebsd_amd64", "freebsd_386", "freebsd_arm",
		"openbsd_amd64", "openbsd_386", "solaris_amd64",
	}
}

// CLIPin is a cli block. In a repository's file the version may also be a constraint, or empty.
type CLIPin struct {
	Name, Version string
	// Line is where the block starts.
	Line int
}

// ProviderPin is a provider block of the operator's file.
type ProviderPin struct {
	Source, Version string
}

// Tool is a tool block. URL and Path still hold ${version}, ${os} and ${arch}.
type Tool struct {
	Name, Version, URL, Path string
	// Rename holds the publisher's words for ${os} and ${arch}, where they are not Go's.
	Rename map[string]string
	// SHA256 is the checksum of the download, in lower case, by platform.
	SHA256 map[string]string
	// File and Line are where the block starts.
	File string
	Line int
}

// Paths names more variables whose values are made absolute.
type Paths struct {
	Variables, Lists []string
}

func (d *decoder) cliName(name string, block *hclsyntax.Block) string {
	switch name {
	case "terraform", "tofu":
	case "opentofu":
		return "tofu"
	default:
		d.fail(block.LabelRanges[0], "%s", unknown(name, []string{"terraform", "tofu"}))
	}
	return name
}

func (d *decoder) cli(name string, block *hclsyntax.Block, readVersion func(hcl.Expression) string) CLIPin {
	pin := CLIPin{Name: d.cliName(name, block), Line: block.TypeRange.Start.Line}
	d.body(block.Body, schema{settings: settings{"version": set(&pin.Version, readVersion)}})
	return pin
}

func (d *decoder) provider(source string, block *hclsyntax.Block) ProviderPin {
	pin := ProviderPin{Source: source}
	if _, err := tfaddr.ParseProviderSource(source); err != nil || !strings.Contains(source, "/") {
		d.fail(block.LabelRanges[0], `%q is not a provider's source, such as "hashicorp/aws"`, source)
	}
	d.body(block.Body, schema{settings: settings{"version": set(&pin.Version, d.exactVersion)}})
	d.require(pin.Version != "", block, "a version")
	return pin
}

func (d *decoder) tool(name string, block *hclsyntax.Block) Tool {
	tool := Tool{Name: name, File: d.path, Line: block.TypeRange.Start.Line}
	if slices.Contains([]string{"terraform", "tofu", "opentofu"}, name) {
		d.fail(block.LabelRanges[0], "%s is pinned with a cli block: write cli %[1]q { ... }", name)
	} else if !plainWord(name) {
		d.fail(block.LabelRanges[0], "a tool's name is that of its command: letters, digits and . _ + -")
	}
	d.body(block.Body, schema{settings: settings{
		"version": set(&tool.Version, d.toolVersion),
		"url":     func(e hcl.Expression) { tool.URL = d.checkURL(e, d.template(e)) },
		"path":    set(&tool.Path, d.archivePath),
		"rename":  set(&tool.Rename, mapOf(d, []string{"amd64", "arm64", "linux", "darwin"}, d.word)),
		"sha256":  set(&tool.SHA256, mapOf(d, Platforms(), d.checksum)),
	}})
	d.require(tool.Version != "", block, "a version")
	return tool
}

func (d *decoder) paths(block *hclsyntax.Block) Paths {
	var paths Paths
	names := listOf(d, func(e hcl.Expression) string {
		name := d.word(e)
		if strings.HasPrefix(name, "TFWRAP_") {
			d.fail(e.Range(), "%s is tfwrap's own variable, and cannot be listed", name)
		}
		return name
	})
	d.body(block.Body, schema{settings: settings{"variables": set(&paths.Variables, names), "lists": set(&paths.Lists, names)}})
	return paths
}

// plainWord reports whether text is safe as one element of a path or of a URL.
func plainWord(text string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-"
	return text != "" && len(text) <= 100 && strings.Trim(text, allowed) == "" && text[0] != '.' && text[0] != '-'
}

func (d *decoder) word(e hcl.Expression) string {
	text := d.text(e)
	if !plainWord(text) {
		d.fail(e.Range(), "expected one word of letters, digits and . _ + -")
	}
	return text
}

// TrimV removes the v of "v1.2.3".
func TrimV(text string) string {
	if len(text) > 1 && (text[0] == 'v' || text[0] == 'V') && text[1] >= '0' && text[1] <= '9' {
		return text[1:]
	}
	return text
}

// toolVersion takes any word, since not every publisher numbers its releases alike.
func (d *decoder) toolVersion(e hcl.Expression) string {
	text := TrimV(d.text(e))
	if !plainWord(text) {
		d.fail(e.Range(), `%.40q is not one version, such as "1.34.3"`, text)
	}
	return text
}

func (d *decoder) exactVersion(e hcl.Expression) string {
	text := TrimV(d.text(e))
	if _, err := version.NewSemver(text); err != nil || strings.Count(text, ".") < 2 {
		d.fail(e.Range(), `%.40q is not one version, such as "1.15.5"`, text)
	}
	return text
}

func (d *decoder) constraint(e hcl.Expression) string {
	text := TrimV(d.text(e))
	if _, err := version.NewConstraint(text); err != nil {
		d.fail(e.Range(), `%.40q is neither a version, such as "1.15.5", nor a constraint, such as "~> 1.15.0"`, text)
	}
	return text
}

func (d *decoder) archivePath(e hcl.Expression) string {
	path := d.template(e)
	if !filepath.IsLocal(path) {
		d.fail(e.Range(), `path is that of the program inside the archive, such as "bin/tool"`)
	}
	return filepath.Clean(path)
}

func (d *decoder) checksum(e hcl.Expression) string {
	sum := strings.TrimPrefix(strings.ToLower(d.text(e)), "sha256:")
	if raw, err := hex.DecodeString(sum); err != nil || len(raw) != 32 {
		d.fail(e.Range(), "a SHA-256 checksum is 64 hexadecimal digits; this has %d characters", len(sum))
	}
	return sum
}
