package config

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/agext/levenshtein"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// maxFileSize is some hundred times the size of a large configuration.
const maxFileSize = 1 << 20

// ReadText returns a file that a person wrote as UTF-8 with \n for line ends, whatever the editor
// made of it: a byte order mark, UTF-16, CRLF, or spaces that do not break.
func ReadText(path string) (string, error) {
	decoded, err := text.ReadFile(path, maxFileSize)
	if err != nil {
		return "", &report.Failure{Cause: report.ConfigError, Err: err, Fix: "Make " + path + " a readable text file."}
	}
	valid := strings.ToValidUTF8(string(decoded), "\ufffd")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(valid), nil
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
