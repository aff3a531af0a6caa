package config

import (
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// RepoFile is the name of the repository's file.
const RepoFile = ".tfwrap.hcl"

// Repo is the repository's file. A pull request can change it, so it holds no policy, no
// credentials and no destination for them. Its zero value stands for no file.
type Repo struct {
	// Path is the file, and Dir its directory.
	Path, Dir string
	CLI       *CLIPin
	// Tools have the checksums of the lock file as well as their own.
	Tools []Tool
	// LockedPlatforms are those for which the lock file has any checksum, also of an earlier version.
	LockedPlatforms []string
	Paths           Paths
}

// LoadRepo reads the file that is nearest to dir among its SearchDirs.
func LoadRepo(dir, root string) (Repo, error) {
	for _, dir := range SearchDirs(dir, root) {
		path := filepath.Join(dir, RepoFile)
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		repo := Repo{Path: path, Dir: dir}
		if err := decodeFile(path, repo.read); err != nil {
			return Repo{}, err
		}
		if err := repo.addLockedChecksums(); err != nil {
			return Repo{}, err
		}
		return repo, nil
	}
	return Repo{}, nil
}

func (r *Repo) read(d *decoder, body *hclsyntax.Body) {
	operators := new(Operator).schema(d, nil)
	for _, block := range body.Blocks {
		if block.Type != "paths" && (operators.blocks[block.Type] != nil || operators.named[block.Type] != nil) {
			d.fail(block.TypeRange, "%s belongs in the operator's file, which TFWRAP_CONFIG names; a repository cannot set it", block.Type)
		}
	}
	seen := map[string]int{}
	d.body(body, schema{
		blocks: blocks{"paths": func(b *hclsyntax.Block) { r.Paths = d.paths(b) }},
		named: named{
			"cli": func(name string, b *hclsyntax.Block) {
				d.once(seen, "cli", b)
				r.CLI = new(d.cli(name, b, d.constraint))
			},
			"tool": func(name string, b *hclsyntax.Block) {
				d.once(seen, "tool "+name, b)
				r.Tools = append(r.Tools, d.tool(name, b))
			},
		},
	})
}
