package execute

import (
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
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

// repeatableCommand reports whether a command line is an init or a plan that can be given twice.
func repeatableCommand(inv args.Invocation, dir string) bool {
	if !inv.Has(args.Retryable) || len(inv.OneShotFiles(dir)) > 0 {
		return false
	}
	return !slices.ContainsFunc(inv.Flags, func(flag args.Flag) bool {
		if flag.Name == "target-file" || flag.Name == "exclude-file" {
			return !files.IsRegular(args.Resolve(dir, flag.Value))
		}
		return !slices.Contains(repeatableFlags[inv.Command], flag.Name) && !slices.Contains(commonFlags, flag.Name)
	})
}

// mayAsk reports whether the command could be given an answer to a question.
func mayAsk(inv args.Invocation, env environ.Env, stdin io.Reader) bool {
	allowed, err := strconv.ParseBool(env.Get("TF_INPUT"))
	if stdin == nil || inv.Off("input") || err == nil && !allowed {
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

// lockOutlives reports whether the command may take a lock on the state that the end of its process
// does not release. It goes by the backend that init recorded, -backend-config included.
func lockOutlives(inv args.Invocation, dataDir string, env environ.Env) bool {
	record := datadir.ReadRecord(dataDir)
	if inv.Off("lock") || record.Unreadable {
		return !inv.Off("lock")
	}
	switch record.Backend.Type {
	case "", "local":
		return false
	case "http":
		return record.Setting("lock_address") != "" || env.Get("TF_HTTP_LOCK_ADDRESS") != ""
	case "s3":
		return record.Setting("dynamodb_table") != "" || record.Setting("use_lockfile") == "true"
	}
	return true
}
