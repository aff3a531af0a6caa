package config

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
)

// LockFile is the name of the file, beside the repository's, that holds the tools' checksums.
const LockFile = ".tfwrap.lock.hcl"

const lockFormat = 1

// addLockedChecksums gives each tool the checksums that were recorded for that very download.
// Those in the tool's own block win.
func (r *Repo) addLockedChecksums() error {
	if len(r.Tools) == 0 {
		return nil
	}
	locked, err := readLock(filepath.Join(r.Dir, LockFile))
	for _, entry := range locked {
		r.LockedPlatforms = slices.AppendSeq(r.LockedPlatforms, maps.Keys(entry.SHA256))
	}
	slices.Sort(r.LockedPlatforms)
	r.LockedPlatforms = slices.Compact(r.LockedPlatforms)
	for i, tool := range r.Tools {
		entry := locked[tool.Name]
		if entry.SHA256 != nil && entry.Version == tool.Version && entry.URL == tool.URL {
			maps.Copy(entry.SHA256, tool.SHA256)
			r.Tools[i].SHA256 = entry.SHA256
		}
	}
	return err
}

func readLock(path string) (map[string]Tool, error) {
	tools, seen := map[string]Tool{}, map[string]int{}
	err := decodeFile(path, func(d *decoder, body *hclsyntax.Body) {
		d.body(body, schema{
			settings: settings{"format": func(e hcl.Expression) {
				if format := d.count(e); format != lockFormat {
					d.fail(e.Range(), "format %d needs a newer tfwrap; this one reads format %d", format, lockFormat)
				}
			}},
			named: named{"tool": func(name string, b *hclsyntax.Block) {
				d.once(seen, "tool "+name, b)
				tools[name] = d.tool(name, b)
			}},
		})
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return tools, err
}

// WriteLock replaces the lock file in dir with the checksums of these tools. Without tools there is none.
func WriteLock(dir string, tools []Tool) error {
	path := filepath.Join(dir, LockFile)
	if len(tools) == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	src := formatLock(tools)
	if present, _ := ReadText(path); present == string(src) {
		return nil // a checkout's CRLF is no reason for a change
	}
	return atomicfile.WriteDurable(path, src, 0o644)
}

func formatLock(tools []Tool) []byte {
	file := hclwrite.NewEmptyFile()
	header := "# Written by `tfwrap lock`. Commit it with " + RepoFile + ".\n"
	file.Body().AppendUnstructuredTokens(hclwrite.Tokens{{Type: hclsyntax.TokenComment, Bytes: []byte(header)}})
	file.Body().SetAttributeValue("format", cty.NumberIntVal(lockFormat))
	byName := func(a, b Tool) int { return strings.Compare(a.Name, b.Name) }
	for _, tool := range slices.SortedFunc(slices.Values(tools), byName) {
		file.Body().AppendNewline()
		body := file.Body().AppendNewBlock("tool", []string{tool.Name}).Body()
		body.SetAttributeValue("version", cty.StringVal(tool.Version))
		if tool.URL != "" {
			body.SetAttributeValue("url", cty.StringVal(tool.URL))
		}
		sums := map[string]cty.Value{}
		for platform, sum := range tool.SHA256 {
			sums[platform] = cty.StringVal(sum)
		}
		body.SetAttributeValue("sha256", cty.ObjectVal(sums))
	}
	// hclwrite escapes a URL's placeholders, which are to read as in the repository's file.
	placeholders := strings.NewReplacer("$${version}", "${version}", "$${os}", "${os}", "$${arch}", "${arch}")
	return []byte(placeholders.Replace(string(file.Bytes())))
}
