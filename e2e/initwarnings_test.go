package e2e

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

var (
	initColour = regexp.MustCompile("\x1b\\[[0-9;]*m")
	// initProgress matches the lines in which an init through tfwrap may differ from the bare one.
	initProgress = regexp.MustCompile(`^(- )?(Finding |Install(ing|ed) |Reusing |Using |Detected |Downloading |left to |the providers are left to |` +
		`(Initializing|Upgrading) modules|m in |\S+/\S+ \S+ is (installed|taken) from|\S+/\S+( v\S+)?: (Finding|Reusing|Using))|` +
		`signed by their developers|provider signing|/plugins/signing`)
)

// remarks returns the sorted lines of an init's output other than its progress, each after the name of its stream.
func remarks(s *testenv.Sandbox, result testenv.Result) (lines []string) {
	for stream, output := range map[string]string{"stdout: ": result.Stdout, "stderr: ": result.Stderr} {
		output = strings.ReplaceAll(initColour.ReplaceAllString(output, ""), strings.TrimSuffix(s.Dir, "project"), "")
		for line := range strings.Lines(output) {
			text := line
			if message := map[string]json.RawMessage{}; json.Unmarshal([]byte(line), &message) == nil {
				testenv.Must(s.T, json.Unmarshal(message["@message"], &text))
				delete(message, "@timestamp")
				steady, err := json.Marshal(message)
				testenv.Must(s.T, err)
				line = string(steady)
			}
			if text = strings.TrimSpace(text); text != "" && !initProgress.MatchString(text) {
				lines = append(lines, stream+strings.TrimSpace(line))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func initFormats(cli testenv.CLI) []string {
	if cli == testenv.Terraform157 {
		return []string{"-no-color", "-input=false"}
	}
	return []string{"-no-color", "-input=false", "-compact-warnings", "-json"} // the second has colour
}

func TestInitWarnsOfAnIncompleteLockFileWithoutAnotherDownload(t *testing.T) {
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		server := registry.Start(t, registry.Options{}, tinyReleases(t)...)
		w := newLockTwins(t, cli, server.Mirror)
		w.write("main.tf", requiring("alpha"))
		for i, format := range initFormats(cli) {
			w.remove(".terraform", lockfile.Name)
			testenv.Contains(t, w.sameIn(format, "no lock file", 0).Stdout, "Incomplete lock file information")
			wantDownloads(t, server, 1+i+1) // tfwrap's one, and one for each bare init
			wantRealFiles(w.wrapped)
			testenv.Lacks(t, w.sameIn(format, "once more", 0).Stdout, "Warning", "- Reusing")
		}
		w.remove(".terraform")
		w.write("main.tf", requiring("alpha", "beta"))
		testenv.Contains(t, w.same("it is still incomplete when another comes", 0).Stdout, "- hashicorp/alpha\n  - hashicorp/beta")
		w.remove(".terraform")
		w.write("main.tf", requiring("alpha"))
		testenv.Contains(t, w.same("and when that goes", 0).Stdout, "Incomplete lock file information")
		wantCopies(t, w.wrapped.Path(".."), 2)
	})
}

func TestInitShowsWhatTheRegistrySays(t *testing.T) {
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		old := registry.Tiny(t, "alpha", "1.0.0")
		server := registry.Start(t, registry.Options{}, old, registry.Tiny(t, "beta", "0.3.0"))
		w := newLockTwins(t, cli, func(s *testenv.Sandbox) { server.Serve(s) })
		for _, format := range initFormats(cli) {
			w.remove(".terraform", lockfile.Name)
			w.write("main.tf", requiring("alpha"))
			testenv.Contains(t, w.sameIn(format, "a new lock file", 0).Stdout, "has created a lock file")
			w.write("main.tf", requiring("alpha", "beta"))
			testenv.Contains(t, w.sameIn(format, "a changed one", 0).Stdout, "has made some changes")
		}

		last := registry.Tiny(t, "alpha", "1.1.0")
		last.Warning = "This provider is archived."
		server.Publish(last)
		for _, format := range initFormats(cli) {
			w.remove(".terraform")
			before := server.Requests(".zip")
			testenv.Contains(t, w.sameIn(format, "locked, stored and archived since", 0).Stdout, "Additional provider information")
			wantDownloads(t, server, before+2) // the bare CLI's
		}
		server.Withdraw(old)
		testenv.Contains(t, w.same("the locked version is withdrawn", 1).Stderr, "no longer available")
		testenv.Contains(t, w.same("an upgrade", 0, "-upgrade").Stdout, last.Warning)
		wantRealFiles(w.wrapped)
		wantCopies(t, w.wrapped.Path(".."), 3)

		server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			w.WriteHeader(http.StatusServiceUnavailable)
			return true
		})
		testenv.Contains(t, w.wrapped.Tfwrap("init").Want(0).Stdout, "from the lock file alone")
	})
}
