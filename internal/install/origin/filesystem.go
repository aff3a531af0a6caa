package origin

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/apparentlymart/go-versions/versions"
	tfaddr "github.com/hashicorp/terraform-registry-address"
)

// filesystemMirror is what one directory holds of one provider.
type filesystemMirror struct {
	dir      string
	packages []localPackage
}

type localPackage struct {
	Package
	version  versions.Version
	platform string
}

// scanMirror reads both layouts. Like the CLI, it ignores the case of names, and follows a link
// only at the mirror itself and at a package.
func scanMirror(dir string, provider tfaddr.Provider) (filesystemMirror, error) {
	mirror := filesystemMirror{dir: dir}
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return mirror, fmt.Errorf("read the filesystem mirror: %w", err)
	}
	return mirror, mirror.descend(dir, strings.Split(provider.String(), "/"), provider.Type)
}

func (m *filesystemMirror) descend(dir string, names []string, providerType string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("read the filesystem mirror: %w", err)
	}
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case len(names) > 0:
			if entry.IsDir() && strings.EqualFold(entry.Name(), names[0]) {
				err = m.descend(path, names[1:], providerType)
			}
		case entry.IsDir():
			err = m.addUnpacked(path)
		default:
			m.addPacked(path, providerType)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addUnpacked reads VERSION/PLATFORM/.
func (m *filesystemMirror) addUnpacked(versionDir string) error {
	platforms, err := os.ReadDir(versionDir)
	for _, platform := range platforms {
		dir := filepath.Join(versionDir, platform.Name())
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			m.add(Package{Dir: dir}, filepath.Base(versionDir), platform.Name())
		}
	}
	return err
}

// addPacked reads terraform-provider-TYPE_VERSION_PLATFORM.zip.
func (m *filesystemMirror) addPacked(file, providerType string) {
	name, isProvider := strings.CutPrefix(strings.ToLower(filepath.Base(file)), "terraform-provider-"+providerType+"_")
	name, isZip := strings.CutSuffix(name, ".zip")
	parts := strings.Split(name, "_")
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && isProvider && isZip && len(parts) >= 3 {
		m.add(Package{File: file}, parts[0], parts[1]+"_"+parts[2])
	}
}

func (m *filesystemMirror) add(pkg Package, versionText, platform string) {
	if version, err := ParseVersion(versionText); err == nil && IsPlatform(platform) {
		m.packages = append(m.packages, localPackage{pkg, version, platform})
	}
}

// IsPlatform reports whether a name has the form os_arch.
func IsPlatform(name string) bool {
	system, arch, _ := strings.Cut(name, "_")
	return system != "" && arch != "" && !strings.ContainsAny(system+arch, "_/. \t")
}

func (m filesystemMirror) identity() string { return m.dir }

func (m filesystemMirror) versions(context.Context) (Offer, error) {
	list := make(versions.List, len(m.packages))
	for i, pkg := range m.packages {
		list[i] = pkg.version
	}
	return Offer{Versions: list}, nil
}

func (m filesystemMirror) find(_ context.Context, version versions.Version, platform string) (Package, error) {
	for _, pkg := range m.packages {
		if pkg.version == version && pkg.platform == platform {
			return pkg.Package, nil
		}
	}
	return Package{}, ErrNotFound
}
