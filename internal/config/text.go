package config

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/agext/levenshtein"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// maxFileSize is some hundred times the size of a large configuration.
const maxFileSize = 1 << 20

// ReadText returns a file that a person wrote as UTF-8 with \n for line ends, whatever the editor
// made of it: a byte order mark, UTF-16, CRLF, or spaces that do not break.
func ReadText(path string) (string, error) {
	raw, err := readLimited(path)
	if err != nil {
		return "", &report.Failure{Cause: report.ConfigError, Err: err, Fix: "Make " + path + " a readable text file."}
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return "", Mistake(path, 1, "the file is neither UTF-8 nor UTF-16")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text), nil
}

func readLimited(path string) ([]byte, error) {
	// Without O_NONBLOCK, a FIFO in the file's place would hang the run.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); path != os.DevNull && (err != nil || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	raw, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(raw) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxFileSize>>20)
	}
	return raw, err
}

// Mistake returns the failure for something wrong in a line of a file.
func Mistake(path string, line int, problem string) error {
	return &report.Failure{
		Cause: report.ConfigError,
		Err:   fmt.Errorf("%s:%d: %s", path, line, problem),
		Fix:   fmt.Sprintf("Correct line %d of %s.", line, filepath.Base(path)),
	}
}

// Suggest returns `; did you mean "word"?` for the known word that is closest to the given one,
// or "" if none is close.
func Suggest(given string, known []string) string {
	const longest = 100
	best, least := "", min(2+len(given)/4, 4)
	for _, word := range known {
		if distance := levenshtein.Distance(strings.ToLower(given[:min(len(given), longest)]), word, nil); distance < least {
			best, least = word, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
