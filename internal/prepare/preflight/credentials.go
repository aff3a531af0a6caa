package preflight

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/prepare/toolneeds"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// credentials looks for an EKS token that cannot be made. Reading the credential chain only raises
// the suspicion, since the tool on PATH may be a wrapper with ways of its own. The tool itself then
// decides. It is never run otherwise: that would cost a healthy run time, and could open a login page.
func (c *checker) credentials(ctx context.Context) {
	tried := map[string]bool{}
	for _, need := range c.Needs {
		path, err := need.Locate(c.Env)
		env := slices.Concat(c.Env, need.Env)
		if !need.Plugin || !need.Certain || err != nil || !need.LacksAWSCredentials(c.Env) ||
			!c.full && mayHaveInstanceRole(env) || slices.ContainsFunc(need.Env, isForeign) {
			continue
		}
		key := fmt.Sprint(path, need.Args, need.Env)
		if tried[key] {
			continue
		}
		tried[key] = true
		subject := "credentials of " + need.Command
		switch lack, err := tryTool(ctx, path, need, env); {
		case err == nil:
			c.list.Pass(subject, "it made a token")
		case lack != "":
			c.list.Fail(subject, report.Finding{
				Cause: report.CredentialsMissing, Severity: report.Warning, Rule: "exec-credentials",
				Summary:  need.Command + " has no AWS credentials with which to make the cluster's token",
				Evidence: []string{"run by " + need.Where, "In a trial it complained of " + string(lack) + ", and ended with " + err.Error() + "."},
				Fix: "Give the runner credentials: a role, a profile that exists, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. " +
					"The plugin does not get those of the aws provider's block; pass --profile or --role-arn in its args.",
			})
		default:
			c.list.Skip(subject, "it gave no answer that tells")
		}
	}
}

// isForeign reports whether a variable could make the tool do more than sign a token.
func isForeign(entry string) bool { return !strings.HasPrefix(entry, "AWS_") }

// mayHaveInstanceRole is false only where the metadata service is switched off, or on a machine that
// is known not to be an EC2 instance.
func mayHaveInstanceRole(env environ.Env) bool {
	if strings.EqualFold(env.Get("AWS_EC2_METADATA_DISABLED"), "true") {
		return false
	}
	vendor, err := os.ReadFile("/sys/class/dmi/id/sys_vendor")
	return runtime.GOOS != "linux" || err != nil || env.Get("AWS_EC2_METADATA_SERVICE_ENDPOINT") != "" ||
		strings.HasPrefix(string(vendor), "Amazon") || strings.HasPrefix(string(vendor), "Xen")
}

// shortage is what a tool's error says that it lacks.
type shortage string

const (
	noCredentials shortage = "its credentials"
	noProfile     shortage = "its profile"
)

// tryTool runs a tool for its exit code and for what it lacks, if it says. Its token and its words are dropped.
func tryTool(ctx context.Context, path string, need toolneeds.Need, env environ.Env) (lack shortage, err error) {
	const timeLimit = 20 * time.Second
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, need.Args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = need.Dir, env, time.Second
	_, err = cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		text := strings.TrimSpace(string(exit.Stderr))
		switch last := strings.ToLower(text[strings.LastIndex(text, "\n")+1:]); {
		case strings.Contains(last, "credential"):
			lack = noCredentials
		case strings.Contains(last, "profile"):
			lack = noProfile
		}
	}
	return lack, err
}
