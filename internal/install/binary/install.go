package binary

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/archive"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// ErrNotOnPath says that there is no CLI on PATH, and no pin from which to install one.
var ErrNotOnPath = errors.New("is not on PATH")

var errSlow = errors.New("the install takes longer than the caller can wait")

func notOnPath(w want) error {
	return &report.Failure{
		Cause: report.CoreVersion, Err: fmt.Errorf("%s %w", w, ErrNotOnPath),
		Fix: fmt.Sprintf("Put %s on PATH, or pin it in %s, and tfwrap installs it:\n  cli %[1]q { version = \"X.Y.Z\" }", w.name, config.RepoFile),
	}
}

// site is where one CLI's releases are published.
type site interface {
	// versions lists what is published, in no order and unchecked.
	versions(ctx context.Context) ([]string, error)
	// download saves this platform's archive of a release. It succeeds only if that release's
	// checksums, signed with the site's key, list the archive under a name that holds the version.
	download(ctx context.Context, v *version.Version, dst string) error
}

func (r Request) site(name string) site {
	if name == terraform.Tofu {
		return tofuSite{r.Operator.Releases[name], r.Fetch}
	}
	return terraformSite{r.Operator.Releases[name], r.Fetch}
}

// key holds the signing key's hash, so that what one key vouched for never answers for another.
func (r Request) key(name, release string) store.Key {
	key := store.Key{Kind: "cli", Name: name, Version: release, Platform: terraform.Platform}
	if signer := r.Operator.Releases[name].Key; signer != "" {
		key.Digest = fmt.Sprintf("%x", sha256.Sum256([]byte(signer)))
	}
	return key
}

// install takes the CLI from the store, and fetches it first if need be.
func (r Request) install(ctx context.Context, w want) (terraform.CLI, error) {
	v, err := r.pick(ctx, w)
	if err != nil {
		return terraform.CLI{}, err
	}
	if r.installLimit > 0 && w.exact != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, r.installLimit, errSlow)
		defer cancel()
	}
	dir, err := r.Store.Ensure(ctx, r.key(w.name, v.String()), func(ctx context.Context, dir, scratch string) error {
		if r.Fetch == nil {
			return notOnPath(w)
		}
		return r.fill(ctx, terraform.CLI{Name: w.name, Version: v, Path: filepath.Join(dir, w.name)}, scratch)
	})
	if err != nil && !isRefusal(err) && errors.Is(context.Cause(ctx), errSlow) {
		return terraform.CLI{Name: w.name, Version: v}, nil
	}
	if fetch.IsNotFound(err) {
		return terraform.CLI{}, &report.Failure{
			Cause: report.CoreVersion, Err: fmt.Errorf("%s is not published for %s: %w", w, terraform.Platform, err),
			Fix: "Pin a version that exists, or put that version on PATH.",
		}
	}
	if err != nil {
		return terraform.CLI{}, fmt.Errorf("%s is needed: %w", w, err)
	}
	return terraform.CLI{Name: w.name, Version: v, Path: filepath.Join(dir, w.name)}, nil
}

// pick returns the best version that the policy allows. One in the store wins over a newer one
// that would need the network.
func (r Request) pick(ctx context.Context, w want) (*version.Version, error) {
	if r.Store == nil {
		return nil, notOnPath(w)
	}
	if w.exact != nil {
		return w.exact, r.mayUse(w.name, w.exact.String())
	}
	stored, mayDownload := r.stored(w.name), r.Fetch != nil && (w.text != "" || w.required.exist())
	// Only the version that made a plan can read it, whatever has been released or stored since.
	if v, _ := r.firstAllowed(w, []string{planVersion(r.SavedPlan)}); v != nil && (mayDownload || slices.Contains(stored, v.String())) {
		return v, nil
	}
	// What another project has installed must not move this one's state to a newer version.
	if last := stateVersion(r.Dir, r.Env); slices.Contains(stored, last) && (w.text == "" || w.within != nil) {
		if v, _ := r.firstAllowed(w, []string{last}); v != nil {
			return v, nil
		}
	}
	if v, _ := r.firstAllowed(w, stored); v != nil {
		return v, nil
	}
	if !mayDownload {
		return nil, notOnPath(w)
	}
	published, err := r.site(w.name).versions(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s is needed: %w", w, err)
	}
	return r.firstAllowed(w, published)
}

func (r Request) stored(name string) []string {
	if r.Store == nil {
		return nil
	}
	var numbers []string
	entries, _ := r.Store.List() // a store that cannot be listed holds nothing of use
	for _, entry := range entries {
		if entry.Key == r.key(name, entry.Version) {
			numbers = append(numbers, entry.Version)
		}
	}
	return numbers
}

func (r Request) firstAllowed(w want, numbers []string) (*version.Version, error) {
	versions := w.choose(numbers)
	for _, v := range versions {
		if r.mayUse(w.name, v.String()) == nil {
			return v, nil
		}
	}
	if len(versions) > 0 {
		return nil, r.mayUse(w.name, versions[0].String())
	}
	return nil, &report.Failure{
		Cause: report.CoreVersion, Err: fmt.Errorf("no release matches %s", w),
		Fix: "Change the constraints so that a released version meets them all.",
	}
}

// fill runs nothing before the archive is verified, and stores nothing that is not the version asked for.
func (r Request) fill(ctx context.Context, cli terraform.CLI, scratch string) error {
	packed := filepath.Join(scratch, "archive")
	if err := r.site(cli.Name).download(ctx, cli.Version, packed); err != nil {
		return err
	}
	if err := archive.Unpack(packed, filepath.Dir(cli.Path)); err != nil {
		return err
	}
	if err := os.Chmod(cli.Path, 0o755); err != nil {
		return untrusted(cli.Name, fmt.Errorf("the archive holds no %s", cli.Name))
	}
	got, err := r.ask(ctx, cli.Path, scratch)
	// A child that was forked while the binary was being written holds it open until its own exec.
	for tries := 0; errors.Is(err, syscall.ETXTBSY) && tries < 100; tries++ {
		time.Sleep(50 * time.Millisecond)
		got, err = r.ask(ctx, cli.Path, scratch)
	}
	if err != nil {
		return &report.Failure{
			Cause: report.CoreVersion, Err: fmt.Errorf("it does not run here: %w", err),
			Fix: "Check that TFWRAP_HOME is not mounted noexec, and that the mirror holds the right platform's build.",
		}
	}
	if !got.Equal(cli.Version) {
		return untrusted(cli.Name, fmt.Errorf("the archive holds version %s", got))
	}
	return nil
}

func untrusted(name string, err error) error {
	return &report.Failure{
		Cause: report.ChecksumMismatch, Err: err,
		Fix: "Nothing was installed. The mirror or a proxy served something other than the signed release; " +
			fmt.Sprintf("if the signing key has changed, set key_file in the operator's releases %q block.", name),
	}
}
