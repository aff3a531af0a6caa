// Package credhelper answers in place of the credential tools that a runner lacks. tfwrap becomes one
// of them when it is started through a link of that tool's name.
package credhelper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/tools"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// The tools that are built in.
const (
	awsCLI        = "aws"
	authenticator = "aws-iam-authenticator"
	gkePlugin     = "gke-gcloud-auth-plugin"
)

const (
	// The exit codes are the AWS CLI's.
	exitUsage  = 252
	exitFailed = 255
	// timeLimit is there because client-go would wait for ever.
	timeLimit = 2 * time.Minute
)

// request is a command line that a built-in has understood.
type request interface {
	// answer returns what the tool prints. The SDKs read the process's environment, which env copies.
	answer(ctx context.Context, env environ.Env) (string, error)
}

// Is reports whether a tool of this name is built in.
func Is(name string) bool { return name == awsCLI || name == authenticator || name == gkePlugin }

// Answers returns nil if the built-in of this name can do what args ask, and otherwise why not.
func Answers(name string, args []string) error {
	_, err := parse(name, args)
	return err
}

func parse(name string, args []string) (request, error) {
	switch name {
	case awsCLI:
		return parseGetToken(args)
	case authenticator:
		return parseAuthenticator(args)
	case gkePlugin:
		return parseGKE(args)
	}
	return nil, errors.New("it is not built in")
}

// Run acts as the tool that argv[0] names, if that is a built-in.
func Run(argv []string, env environ.Env, stdout, stderr io.Writer) (exitCode int, handled bool) {
	name := filepath.Base(argv[0])
	if !Is(name) {
		return 0, false
	}
	req, err := parse(name, argv[1:])
	if err != nil {
		fmt.Fprintf(stderr, "%s (built into tfwrap): %v.\n%s\n", name, err, HowToPin(name))
		return exitUsage, true
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	output, err := req.answer(ctx, env)
	if err == nil {
		_, err = fmt.Fprintln(stdout, output)
	}
	if err != nil {
		fmt.Fprintf(stderr, "%s (built into tfwrap): %v\n", name, err)
		return exitFailed, true
	}
	return 0, true
}

// HowToPin tells a person how to give a run the real program of this name.
func HowToPin(name string) string {
	pin := fmt.Sprintf("Install %s on the runner, or pin it in %s:\n  tool %q {\n    version = \"…\"\n", name, config.RepoFile, name)
	if !tools.Catalogued(name) {
		return pin + fmt.Sprintf("    url     = \"https://…\"\n    sha256  = { %s = \"…\" }\n  }", terraform.Platform)
	}
	pin += "  }\nThen run `tfwrap lock` and commit both files."
	if name == awsCLI {
		pin += " The official build needs glibc: on Alpine, install the aws-cli package."
	}
	return pin
}

func newFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}
