package execute

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// repeatableFlags are the options with which a command does the same a second time. Among the others
// are those that copy a state or a module, and those that write a file which must not exist.
var repeatableFlags = map[string][]string{
	"init": {"backend", "backend-config", "get", "lockfile", "plugin-dir", "reconfigure", "test-directory", "upgrade"},
	"plan": {
		"concise", "destroy", "detailed-exitcode", "exclude", "exclude-file", "out", "parallelism", "refresh",
		"refresh-only", "replace", "show-sensitive", "state", "target", "target-file",
	},
}

var commonFlags = []string{
	"compact-warnings", "consolidate-errors", "consolidate-warnings", "deprecation", "input", "json", "lock",
	"lock-timeout", "no-color", "var", "var-file",
}

// Repeatable reports whether a command line is an init or a plan that can be given twice.
func Repeatable(inv args.Invocation, dir string) bool {
	own, known := repeatableFlags[inv.Command]
	if !known || inv.Informational() || len(inv.OneShotFiles(dir)) > 0 {
		return false
	}
	return !slices.ContainsFunc(inv.Flags, func(flag args.Flag) bool {
		if flag.Name == "target-file" || flag.Name == "exclude-file" {
			info, err := os.Stat(args.Resolve(dir, flag.Value))
			return err != nil || !info.Mode().IsRegular()
		}
		return !slices.Contains(own, flag.Name) && !slices.Contains(commonFlags, flag.Name)
	})
}

// MayAsk reports whether the command could be given an answer to a question.
func MayAsk(inv args.Invocation, env environ.Env, stdin io.Reader) bool {
	allowed, err := strconv.ParseBool(env.Get("TF_INPUT"))
	if stdin == nil || switchedOff(inv, "input") || err == nil && !allowed {
		return false
	}
	file, ok := stdin.(*os.File)
	if !ok {
		return true
	}
	info, errInput := file.Stat()
	null, errNull := os.Stat(os.DevNull)
	return errInput != nil || errNull != nil || !os.SameFile(info, null)
}

func switchedOff(inv args.Invocation, flag string) bool {
	_, given := inv.Value(flag)
	return given && !inv.Bool(flag)
}

// LockOutlives reports whether the command may take a lock on the state that the end of its process
// does not release. It goes by the backend that init recorded, -backend-config included.
func LockOutlives(inv args.Invocation, dataDir string, env environ.Env) bool {
	text, err := os.ReadFile(filepath.Join(dataDir, "terraform.tfstate"))
	if switchedOff(inv, "lock") || errors.Is(err, fs.ErrNotExist) {
		return false
	}
	var record struct {
		Backend struct {
			Type   string
			Config struct {
				LockAddress   string `json:"lock_address"`
				DynamoDBTable string `json:"dynamodb_table"`
				UseLockfile   bool   `json:"use_lockfile"`
			}
		}
	}
	if json.Unmarshal(text, &record) != nil {
		return true
	}
	switch config := record.Backend.Config; record.Backend.Type {
	case "", "local":
		return false
	case "http":
		return config.LockAddress != "" || env.Get("TF_HTTP_LOCK_ADDRESS") != ""
	case "s3":
		return config.DynamoDBTable != "" || config.UseLockfile
	}
	return true
}
