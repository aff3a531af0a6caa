// Package bundle writes the evidence of a run as files that can be handed on.
package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

type file struct {
	name    string
	content []byte
}

// Write creates dir, fills it from a redacted report, and returns the paths. It refuses to replace a
// file that holds anything else, since a draft is there to be edited.
func Write(dir string, r report.Report) ([]string, error) {
	files, err := filesOf(r)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the bundle's directory: %w", err)
	}
	var paths []string
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("write the bundle: %w", err)
		}
		if err == nil && !bytes.Equal(old, f.content) {
			return nil, fmt.Errorf("%s exists and holds something else: name another directory for the bundle", path)
		}
		paths = append(paths, path)
	}
	for i, f := range files {
		if err := os.WriteFile(paths[i], f.content, 0o600); err != nil {
			return nil, fmt.Errorf("write the bundle: %w", err)
		}
	}
	return paths, nil
}

// filesOf leaves out a file that would be empty.
func filesOf(r report.Report) ([]file, error) {
	var document, diagnosis bytes.Buffer
	if err := errors.Join(report.WriteJSON(&document, r), report.Text{}.Report(&diagnosis, r)); err != nil {
		return nil, err
	}
	var files []file
	for _, f := range []file{
		{"report.json", document.Bytes()},
		{"diagnosis.txt", diagnosis.Bytes()},
		{"timeline.txt", timeline(r)},
		{"stack.txt", stacks(r)},
		{"bug-report.md", draft(r)},
	} {
		if len(f.content) > 0 {
			files = append(files, f)
		}
	}
	return files, nil
}

func timeline(r report.Report) []byte {
	var b bytes.Buffer
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, m := range r.Timeline {
		what := string(m.Kind)
		if m.Detail != "" {
			what += ": " + m.Detail
		}
		fmt.Fprintf(table, "%s\t%s\tpid %d\t%s\n", m.Time.UTC().Format("2006-01-02T15:04:05.000Z"), m.Provider, m.PID, what)
	}
	_ = table.Flush() // into memory
	return b.Bytes()
}

func stacks(r report.Report) []byte {
	var b bytes.Buffer
	for _, f := range r.Findings {
		if f.Stack == "" {
			continue
		}
		if b.Len() > 0 {
			b.WriteString("\n")
		}
		fmt.Fprintf(&b, "# %s\n\n%s\n", f.Summary, f.Stack)
	}
	return b.Bytes()
}
