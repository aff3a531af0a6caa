package credhelper

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// getToken is `aws eks get-token`.
type getToken struct {
	eksRequest
	output, query string
}

func parseGetToken(args []string) (request, error) {
	r := getToken{eksRequest: eksRequest{sessionName: "EKSGetTokenAuth"}}
	flags := newFlags()
	name, id := flags.String("cluster-name", "", ""), flags.String("cluster-id", "", "")
	flags.StringVar(&r.role, "role-arn", "", "")
	flags.StringVar(&r.region, "region", "", "")
	flags.StringVar(&r.profile, "profile", "", "")
	flags.StringVar(&r.output, "output", "json", "")
	flags.StringVar(&r.query, "query", "", "")
	// These make no difference to the real command's token either.
	for _, ignored := range []string{"color", "endpoint-url", "cli-read-timeout", "cli-connect-timeout", "cli-binary-format"} {
		flags.String(ignored, "", "")
	}
	for _, ignored := range []string{"debug", "no-cli-pager", "no-paginate", "no-cli-auto-prompt", "no-verify-ssl"} {
		flags.Bool(ignored, false, "")
	}
	acceptAbbreviations(flags)

	err := flags.Parse(args)
	r.cluster = cmp.Or(*name, *id)
	switch {
	case !slices.Contains(args, "get-token"), err == nil && !slices.Equal(flags.Args(), []string{"eks", "get-token"}):
		return nil, errors.New("it answers only `aws eks get-token`")
	case err != nil:
		return nil, err
	case (*name == "") == (*id == ""):
		return nil, errors.New("it needs either --cluster-name or --cluster-id")
	case !slices.Contains([]string{"json", "text", "yaml"}, r.output):
		return nil, errors.New("its --output is json, text or yaml")
	case !slices.Contains([]string{"", "status.token", "status.expirationTimestamp"}, r.query):
		return nil, errors.New("its --query is status.token or status.expirationTimestamp")
	}
	return r, nil
}

// acceptAbbreviations takes the beginning of one flag's name for that flag, as the AWS CLI does.
// Its own update-kubeconfig writes --role for --role-arn.
func acceptAbbreviations(flags *pflag.FlagSet) {
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, typed string) pflag.NormalizedName {
		meant := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, typed) })
		if len(meant) == 1 {
			return pflag.NormalizedName(meant[0])
		}
		return pflag.NormalizedName(typed)
	})
}

func (r getToken) answer(ctx context.Context, env environ.Env) (string, error) {
	c, err := r.credential(ctx, env)
	if err != nil {
		return "", err
	}
	return r.format(c) + "\n", nil // the real command ends on an empty line
}

func (r getToken) format(c credential) string {
	if r.query != "" {
		value := c.Status.Token
		if r.query == "status.expirationTimestamp" {
			value = c.Status.Expires
		}
		if r.output == "text" {
			return value
		}
		return strconv.Quote(value)
	}
	switch r.output {
	case "text":
		return fmt.Sprintf("%s\t%s\nSTATUS\t%s\t%s", c.APIVersion, c.Kind, c.Status.Expires, c.Status.Token)
	case "yaml":
		return fmt.Sprintf("apiVersion: %s\nkind: %s\nspec: {}\nstatus:\n  expirationTimestamp: '%s'\n  token: %s",
			c.APIVersion, c.Kind, c.Status.Expires, c.Status.Token)
	}
	return c.json()
}

// EKSProfile reports whether a command does nothing but make a token for EKS, and returns the
// profile that its arguments choose, if any.
func EKSProfile(name string, args []string) (profile string, makesToken bool) {
	switch req, _ := parse(name, args); req := req.(type) {
	case getToken:
		return req.profile, true
	case authenticatorToken:
		return "", true
	}
	return "", false
}
