package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/files"
)

// terragruntCache is the directory of a Terragrunt unit in which Terraform runs.
const terragruntCache = ".terragrunt-cache"

// RepoRoot returns the top of the Git repository that holds dir, or "". If dir is reached through a
// symbolic link, the repository in which it really lies comes before the one that holds the link.
// The top is spelled as an ancestor of dir if it is one.
func RepoRoot(dir string) string {
	typed, actual := nearestRepo(dir), nearestRepo(files.Physical(dir))
	if actual == "" || typed != "" && files.Physical(typed) == actual {
		return typed
	}
	return actual
}

func nearestRepo(dir string) string {
	for ; !isRepoRoot(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

func isRepoRoot(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// SearchDirs returns the directories whose files apply to dir, the nearest first: itself, then its
// parents up to root. A directory that is reached through a symbolic link has two lines of parents.
// Its real ones come first, then those of the link, then those that both share. Where only one of
// the lines lies in a repository, the other does not count.
func SearchDirs(dir, root string) []string {
	typed, typedInRepo := ancestors(dir, root)
	if files.Physical(dir) == dir {
		return typed
	}
	actual, actualInRepo := ancestors(files.Physical(dir), root)
	if typedInRepo && !actualInRepo {
		return typed
	}
	var own, ofLink, shared []string
	for _, parent := range typed[1:] {
		if slices.Contains(actual[1:], files.Physical(parent)) {
			shared = append(shared, parent)
		} else if typedInRepo == actualInRepo {
			ofLink = append(ofLink, parent)
		}
	}
	// The shared ones keep their typed spelling, unless a real parent lies above them.
	for _, parent := range actual[1:] {
		i := slices.IndexFunc(shared, func(path string) bool { return files.Physical(path) == parent })
		if i >= 0 {
			own, ofLink, parent = append(own, ofLink...), nil, shared[i]
		}
		own = append(own, parent)
	}
	return slices.Concat([]string{dir}, own, ofLink)
}

// ancestors returns dir and its parents up to root or, if root is not among them, up to the top of
// the nearest repository. Outside a repository the list ends below the first directory that anyone
// may write to, such as /tmp, where another user could have left a file.
func ancestors(dir, root string) (dirs []string, inRepo bool) {
	for ; len(dirs) == 0 || dir != dirs[len(dirs)-1]; dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	top := -1
	if rootInfo, err := os.Stat(root); err == nil {
		top = slices.IndexFunc(dirs, func(dir string) bool {
			info, err := os.Stat(dir)
			return err == nil && os.SameFile(info, rootInfo)
		})
	}
	if top < 0 {
		top = slices.IndexFunc(dirs, isRepoRoot)
	}
	for top >= 0 && isPartOfOuter(dirs[top]) {
		next := slices.IndexFunc(dirs[top+1:], isRepoRoot)
		if top += 1 + next; next < 0 {
			top = -1
		}
	}
	if top >= 0 {
		return dirs[:top+1], true
	}
	open := slices.IndexFunc(dirs[1:], func(dir string) bool {
		info, err := os.Stat(dir)
		return err == nil && info.Mode()&0o002 != 0
	})
	if open >= 0 {
		dirs = dirs[:open+1]
	}
	return dirs, false
}

// isPartOfOuter reports whether a repository belongs to the project around it: it is a submodule, or
// a module that Terragrunt has cloned. A worktree or a clone that merely lies inside another does not.
func isPartOfOuter(top string) bool {
	if strings.Contains(top, "/"+terragruntCache+"/") {
		return true
	}
	outer := nearestRepo(filepath.Dir(top))
	if outer == "" {
		return false
	}
	relative, _ := filepath.Rel(outer, top)
	modules, _ := ReadText(filepath.Join(outer, ".gitmodules"))
	for line := range strings.Lines(modules) {
		key, value, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "path" && strings.Trim(strings.TrimSpace(value), `"`) == relative {
			return true
		}
	}
	return false
}

// PathInRepo returns dir relative to its RepoRoot, also where dir is a link from outside.
func PathInRepo(root, dir string) string {
	relative, _ := filepath.Rel(root, dir)
	if !filepath.IsLocal(relative) {
		relative, _ = filepath.Rel(files.Physical(root), files.Physical(dir))
	}
	return relative
}
