package credhelper

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// authenticatorToken is `aws-iam-authenticator token`.
type authenticatorToken struct {
	eksRequest
	tokenOnly bool
}

func parseAuthenticator(args []string) (request, error) {
	var r authenticatorToken
	flags := newFlags()
	flags.StringVarP(&r.cluster, "cluster-id", "i", "", "")
	flags.StringVarP(&r.role, "role", "r", "", "")
	flags.StringVarP(&r.externalID, "external-id", "e", "", "")
	flags.StringVarP(&r.sessionName, "session-name", "s", "", "")
	flags.StringVar(&r.region, "region", "", "")
	flags.BoolVar(&r.forwardSessionName, "forward-session-name", false, "")
	flags.BoolVar(&r.tokenOnly, "token-only", false, "")
	flags.Bool("cache", false, "") // no credential is ever written to disk here
	flags.StringP("log-format", "l", "", "")

	switch err := flags.Parse(args); {
	case !slices.Contains(args, "token"), err == nil && !slices.Equal(flags.Args(), []string{"token"}):
		return nil, errors.New("it answers only `aws-iam-authenticator token`")
	case err != nil:
		return nil, err
	case r.cluster == "":
		return nil, errors.New("it needs --cluster-id")
	case r.forwardSessionName && r.sessionName != "":
		return nil, errors.New("it takes either --session-name or --forward-session-name")
	}
	return r, nil
}

func (r authenticatorToken) answer(ctx context.Context, env environ.Env) (string, error) {
	r.role = cmp.Or(r.role, env.Get("DEFAULT_ROLE"))
	c, err := r.credential(ctx, env)
	if r.tokenOnly {
		return c.Status.Token, err
	}
	return c.json(), err
}
