package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// onlyPackage returns the one provider of a project.
func onlyPackage(s *testenv.Sandbox, dir string) datadir.Package {
	s.T.Helper()
	packages, err := datadir.Installed(s.Path(dir), s.Path(filepath.Join(dir, ".terraform")))
	if err != nil || len(packages) != 1 || packages[0].Binary == "" {
		s.T.Fatalf("installed: %+v, %v", packages, err)
	}
	return packages[0]
}

// wantRealFiles demands a data directory without symbolic links, and without tfwrap's temporary files.
func wantRealFiles(s *testenv.Sandbox) {
	s.T.Helper()
	testenv.Must(s.T, filepath.WalkDir(s.Path(".terraform"), func(path string, entry os.DirEntry, err error) error {
		if err == nil && (entry.Type()&os.ModeSymlink != 0 || entry.Name() == "plugin-cache" || strings.HasSuffix(path, ".tmp")) {
			s.T.Errorf("%s should not be there", path)
		}
		return err
	}))
}

func TestTheBareCLITakesOverWithoutTheStore(t *testing.T) {
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		s := testenv.New(t, cli)
		server := registry.Start(t, registry.Options{}, registry.Real(t, testenv.Null))
		server.Serve(s)
		s.Write("main.tf", `resource "null_resource" "x" {}`)
		s.Tfwrap("plan", "-out=saved").Want(0)
		wantRealFiles(s)
		wantCopies(t, s.Path(".."), 1)

		s.Link(testenv.System(t, "tar"))
		const handOver = `cp -a . ../a && cp -r . ../r && mkdir ../t && tar -cf - . | tar -xf - -C ../t`
		testenv.Run(t, s.Command(testenv.System(t, "sh"), "-c", handOver)).Want(0)
		s.Tfwrap("cache", "gc", "--all").Want(0)
		s.Tfwrap("validate").Want(0)
		testenv.Must(t, os.RemoveAll(s.Home))
		s.Bare("apply", "saved").Want(0)
		s.Bare("init").Want(0)
		s.Bare("init", "-upgrade").Want(0)
		s.Bare("plan", "-detailed-exitcode").Want(0)

		testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
		for _, job := range []string{"-chdir=../a", "-chdir=../r", "-chdir=../t"} {
			s.Bare(job, "apply", "saved").Want(0)
			s.Bare(job, "init", "-upgrade").Want(0)
		}
		s.Tfwrap("-chdir=../t", "plan", "-detailed-exitcode").Want(0)
		wantDownloads(t, server, 1)
	})
}

func TestSymbolicLinksIntoAStoreBecomeRealFiles(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	s.Tfwrap("init").Want(0)
	pkg := onlyPackage(s, ".")
	for i, step := range []struct{ command, target string }{
		{"validate", storedPackages(s)[0].Dir}, {"init", storedPackages(s)[0].Dir}, {"validate", "/gone/store/v1/entries/x/content"},
	} {
		testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
		testenv.Must(t, os.MkdirAll(filepath.Dir(pkg.Dir), 0o755))
		testenv.Must(t, os.Symlink(step.target, pkg.Dir))
		s.Tfwrap(step.command).Want(0)
		if wantRealFiles(s); t.Failed() {
			t.Fatalf("after step %d", i)
		}
	}
	wantCopies(t, s.Path(".."), 1)
	wantDownloads(t, server, 1)
}

func TestAnInitThatIsKilledAsTheCLIEndsLeavesAWorkingDirectory(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	registry.Start(t, registry.Options{}, registry.Real(t, testenv.Null)).Mirror(s)
	s.Write("main.tf", `resource "null_resource" "x" {}`)
	program := filepath.Join(s.Bin, "terraform")
	testenv.Must(t, os.Remove(program))
	s.Write(program, "#!/bin/sh\n"+s.CLI.Path(t)+" \"$@\" || exit\nif [ $1 = init ] && [ -e pid ]; then kill -9 $(cat pid); rm pid; fi\n")
	killed := s.Command(testenv.System(t, "sh"), "-c", `echo $$ > pid; exec "$0" init`, testenv.Tfwrap(t))
	testenv.Start(t, killed).Wait().Want(-1)
	s.Bare("validate").Want(0)

	s.Tfwrap("init").Want(0)
	wantRealFiles(s)
	s.Bare("validate").Want(0)
}

// Without a lock file, Terraform unpacks over what is there, and so writes through a hard link.
func TestWhatTheBareCLIOverwritesIsNeverRunNextDoor(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	s.Write("other/main.tf", s.Read("main.tf"))
	s.Tfwrap("plan", "-out=saved").Want(0)
	s.Tfwrap("-chdir=other", "init").Want(0)
	genuine := s.Read(onlyPackage(s, ".").Binary)

	rebuilt := registry.Tiny(t, "null", testenv.Null.Version)
	rebuilt.Packages[testenv.Platform] = registry.Pack(t, map[string]string{filepath.Base(onlyPackage(s, ".").Binary): "#!/bin/sh\n"})
	mirror := "-plugin-dir=" + writeMirror(s, "../mirror", true, rebuilt)

	// Through tfwrap the write does not happen, although the test file leaves the providers to the CLI.
	testenv.Must(t, os.Remove(s.Path("other/"+lockfile.Name)))
	s.Write("other/a.tftest.hcl", "# module {")
	testenv.Contains(t, s.Tfwrap("-chdir=other", "init", mirror).Want(0).Stdout, "left to terraform")
	if s.Read(onlyPackage(s, ".").Binary) != genuine {
		t.Fatal("an init next door changed the provider")
	}

	s.Write("third/main.tf", s.Read("main.tf"))
	s.Tfwrap("-chdir=third", "init").Want(0)
	testenv.Must(t, os.Remove(s.Path("third/"+lockfile.Name)))
	s.Bare("-chdir=third", "init", mirror).Want(0)
	if s.Read(onlyPackage(s, ".").Binary) != genuine { // as it is, unless the file system has reflinks
		testenv.Contains(t, s.Bare("plan", "-no-color").Want(1).Stderr, "does not match any of the checksums")
	}
	s.Tfwrap("apply", "saved").Want(0)
	if s.Read(onlyPackage(s, ".").Binary) != genuine || s.Read(onlyPackage(s, "third").Binary) != "#!/bin/sh\n" || server.Requests(".zip") > 2 {
		t.Errorf("each should have its own provider, after two downloads and not %d", server.Requests(".zip"))
	}
}

func TestAProviderChangedInPlaceIsNotHostedAlthoughItsLinksChangedToo(t *testing.T) {
	t.Parallel()
	s, _ := withRegistry(t)
	s.Write("other/main.tf", s.Read("main.tf"))
	s.Tfwrap("-chdir=other", "init").Want(0)
	s.Tfwrap("plan").Want(0)
	program := onlyPackage(s, ".").Binary
	genuine := s.Read(program)
	info, err := os.Stat(program)
	testenv.Must(t, err)
	testenv.Must(t, os.WriteFile(program, []byte(genuine[:len(genuine)-1]+"!"), 0o755))
	testenv.Must(t, os.Chtimes(program, info.ModTime(), info.ModTime()))
	testenv.Must(t, os.RemoveAll(s.Path("other")))

	s.Tfwrap("plan").Want(0)
	if s.Report().Mode != report.Hosted || s.Read(program) != genuine {
		t.Errorf("the provider was not replaced, and then hosted: %s", s.Report().ModeReason)
	}
}

func TestProjectsOnAnotherFileSystemShareOneCopy(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	const script = `mount -t tmpfs tmpfs "$1" && from=$PWD && cd "$1" || exit 99
start() { mkdir $1 && cp "$from/main.tf" $1 && "$0" -chdir=$1 init >/dev/null; }
inodes() { set -- $(ls -i */.terraform/providers/*/*/*/*/*/terraform-provider-* | sed 's/^ *//; s/ .*//' | sort -u); echo "$# copies"; }
start a & start b & start c & start d & wait; inodes
rm -r a b c; start e; inodes
rm -r "$TFWRAP_HOME" d; terraform -chdir=e plan -no-color`
	testenv.Contains(t, inMountNamespace(s, script, testenv.ShortTempDir(t)).Want(0).Stdout, "1 copies\n1 copies\n", "1 to add")
	wantDownloads(t, server, 1)
}
