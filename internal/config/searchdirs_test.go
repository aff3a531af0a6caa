package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestSearchDirsHoweverTheStackIsEntered(t *testing.T) {
	top := testenv.ShortTempDir(t)
	testenv.Must(t, os.Chmod(top, 0o777)) // where a search outside a repository ends
	for _, dir := range []string{
		"repo/.git", "repo/stacks/app", "repo/envs", "other/.git", "loose/stacks/app", "home",
		"repo/vendor/net/stack", "repo/trees/fix/stack", "repo/clone/.git", "repo/unit/.terragrunt-cache/a/.git",
	} {
		testenv.Must(t, os.MkdirAll(filepath.Join(top, dir), 0o755))
	}
	testenv.WriteFile(t, top+"/repo/.gitmodules", "[submodule \"net\"]\r\n\tpath = vendor/net\r\n")
	testenv.WriteFile(t, top+"/repo/vendor/net/.git", "gitdir: ../../.git/modules/net\n")
	testenv.WriteFile(t, top+"/repo/trees/fix/.git", "gitdir: ../../.git/worktrees/fix\n")
	for link, target := range map[string]string{
		"home/app": "repo/stacks/app", "home/stacks": "repo/stacks", "home/repo": "repo", "home/loose": "loose/stacks/app",
		"repo/envs/prod": "repo/stacks/app", "other/app": "repo/stacks/app", "repo/envs/loose": "loose/stacks/app",
	} {
		testenv.Must(t, os.Symlink(filepath.Join(top, target), filepath.Join(top, link)))
	}

	if got := PathInRepo(top+"/repo", top+"/home/app"); got != "stacks/app" {
		t.Errorf("the linked stack is at %q", got)
	}
	for dir, want := range map[string]struct{ root, parents string }{
		"repo/stacks/app":               {"repo", "repo/stacks repo"},
		"home/app":                      {"repo", "repo/stacks repo"},
		"home/stacks/app":               {"repo", "home/stacks repo"},
		"home/repo/stacks/app":          {"home/repo", "home/repo/stacks home/repo"},
		"repo/envs/prod":                {"repo", "repo/stacks repo/envs repo"},
		"other/app":                     {"repo", "repo/stacks repo other"},
		"repo/envs/loose":               {"repo", "repo/envs repo"},
		"home/loose":                    {"", "loose/stacks loose home"},
		"repo/vendor/net/stack":         {"repo/vendor/net", "repo/vendor/net repo/vendor repo"},
		"repo/trees/fix/stack":          {"repo/trees/fix", "repo/trees/fix"},
		"repo/clone":                    {"repo/clone", ""},
		"repo/unit/.terragrunt-cache/a": {"repo/unit/.terragrunt-cache/a", "repo/unit/.terragrunt-cache repo/unit repo"},
	} {
		short := strings.NewReplacer(top+"/", "").Replace
		root := RepoRoot(filepath.Join(top, dir))
		got := short(strings.Join(SearchDirs(filepath.Join(top, dir), root), " "))
		if short(root) != want.root || got != strings.TrimSpace(dir+" "+want.parents) {
			t.Errorf("from %s: the root is %q and the directories are %q, want %+v", dir, short(root), got, want)
		}
	}
}
