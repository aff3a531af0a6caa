package providers

import (
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

func outputOf(release string, dest *strings.Builder) *Output {
	return Installer{CLI: terraform.CLI{Name: terraform.Terraform, Version: version.Must(version.NewVersion(release))}}.NewOutput(dest)
}

func TestOnlyTheWarningThatTfwrapCausesIsDropped(t *testing.T) {
	const (
		before, after = "Initializing provider plugins...\n\n", "Terraform has been successfully initialized!\n\n"
		detail        = "The providers are set via a variable:\n - hashicorp/null\n\nRun without TF_REATTACH_PROVIDERS\nset.\n"
		compactEnding = "\nTo see the full warning notes, run Terraform without -compact-warnings.\n"
	)
	uncoloured := func(summary string) string { return "\nWarning: " + summary + "\n\n" + detail }
	coloured := func(summary string) string {
		return "\x1b[33m╷\x1b[0m\x1b[0m\n\x1b[33m│\x1b[0m \x1b[0m\x1b[1m\x1b[33mWarning: \x1b[0m\x1b[0m\x1b[1m" + summary +
			"\x1b[0m\n\x1b[33m│\x1b[0m \x1b[0m\n\x1b[33m│\x1b[0m \x1b[0mset.\n\x1b[33m╵\x1b[0m\x1b[0m\n"
	}
	asJSON := func(summary string) string {
		return `{"@level":"warn","diagnostic":{"severity":"warning","summary":"` + summary + `"},"type":"diagnostic"}` + "\n"
	}
	compact := func(summaries ...string) string {
		return "\n\x1b[1m\x1b[33mWarnings:\x1b[0m\n\n\x1b[0m- " + strings.Join(summaries, "\n- ") + "\n" + compactEnding
	}
	for name, test := range map[string]struct{ given, want string }{
		"plain":         {uncoloured(unmanagedSummary) + uncoloured("Other"), uncoloured("Other")},
		"colour":        {coloured("Other") + coloured(unmanagedSummary), coloured("Other")},
		"JSON":          {asJSON(unmanagedSummary) + asJSON("Other"), asJSON("Other")},
		"compact":       {compact("Other", unmanagedSummary), compact("Other")},
		"compact alone": {compact(unmanagedSummary), ""},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			given, want := strings.ReplaceAll(before+test.given+after, "\n", newline), strings.ReplaceAll(before+test.want+after, "\n", newline)
			for size := 1; size <= len(given); size++ {
				var got strings.Builder
				output := outputOf("1.16.0", &got)
				for at := 0; at < len(given); at += size {
					_, _ = output.Write([]byte(given[at:min(at+size, len(given))]))
				}
				if output.Flush(); got.String() != want {
					t.Fatalf("%s, in writes of %d bytes: got %q, want %q", name, size, got.String(), want)
				}
			}
		}
	}
}

func TestAQuestionIsNotHeldBack(t *testing.T) {
	const question = "\n\x1b[0m\x1b[1mDo you want to copy existing state?\x1b[0m\n\n  \x1b[1mEnter a value:\x1b[0m \x1b[0m"
	var got strings.Builder
	if _, _ = outputOf("1.16.0", &got).Write([]byte(question)); got.String() != question {
		t.Errorf("shown so far: %q", got.String())
	}
}
