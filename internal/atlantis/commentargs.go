package atlantis

import (
	"errors"
	"strings"
	"unicode"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// decodeCommentArgs reads COMMENT_ARGS: a backslash before each character, and a bare comma between
// arguments.
func decodeCommentArgs(encoded string) ([]string, error) {
	if encoded == "" {
		return nil, nil
	}
	var args []string
	var arg strings.Builder
	escaped := false
	for _, r := range encoded {
		switch {
		case r > unicode.MaxASCII:
			// Atlantis passes only the first byte of such a character, so the value is lost.
			return nil, &report.Failure{
				Cause: report.ConfigError,
				Err:   errors.New("the comment's arguments hold non-ASCII characters, which Atlantis damages on their way to a run step"),
				Fix: "Put the value in a .tfvars file and pass that with -var-file, or use the default workflow " +
					"with `tfwrap shim`, where arguments arrive intact.",
			}
		case !escaped && r == '\\':
			escaped = true
		case !escaped && r == ',':
			args = append(args, arg.String())
			arg.Reset()
		default:
			arg.WriteRune(r)
			escaped = false
		}
	}
	return append(args, arg.String()), nil
}
