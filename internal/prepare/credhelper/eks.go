package credhelper

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/logging"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

const (
	// globalRegion is sts.amazonaws.com, which the AWS CLI signs for when it knows no region.
	globalRegion = "aws-global"
	// STS honours a signature for 15 minutes, whatever X-Amz-Expires says.
	tokenLifetime = 14 * time.Minute
)

// eksRequest asks for a token of an EKS cluster. That is a signed GetCallerIdentity request, which
// the cluster sends to STS to learn who made it.
type eksRequest struct {
	cluster, region, profile      string
	role, externalID, sessionName string
	forwardSessionName            bool
}

func (r eksRequest) credential(ctx context.Context, env environ.Env) (credential, error) {
	cfg, err := r.loadConfig(ctx)
	if err == nil && r.role != "" {
		cfg.Credentials, err = r.assumeRole(ctx, cfg)
	}
	if err != nil {
		return credential{}, err
	}
	keys, err := cfg.Credentials.Retrieve(ctx)
	if err != nil {
		return credential{}, fmt.Errorf("assume %s: %w", r.role, err)
	}
	// A token dies with the keys that signed it, and the client asks for a new one only when told to.
	expires := time.Now().Add(tokenLifetime)
	if keys.CanExpire && keys.Expires.Before(expires) {
		expires = keys.Expires
	}
	signed, err := sts.NewPresignClient(sts.NewFromConfig(cfg)).PresignGetCallerIdentity(ctx, nil,
		sts.WithPresignClientFromClientOptions(sts.WithAPIOptions(
			smithyhttp.SetHeaderValue("x-k8s-aws-id", r.cluster), smithyhttp.SetHeaderValue("X-Amz-Expires", "60"))))
	if err != nil {
		return credential{}, fmt.Errorf("sign the token: %w", err)
	}
	return newCredential(env, "k8s-aws-v1."+base64.RawURLEncoding.EncodeToString([]byte(signed.URL)), expires), nil
}

// loadConfig returns a configuration whose credentials are at hand.
func (r eksRequest) loadConfig(ctx context.Context) (aws.Config, error) {
	cfg, err := config.LoadDefaultConfig(ctx, config.WithRegion(r.region), config.WithDefaultRegion(globalRegion),
		config.WithSharedConfigProfile(r.profile), config.WithLogger(logging.Nop{}))
	if _, needsCode := errors.AsType[config.AssumeRoleTokenProviderNotSetError](err); needsCode {
		return cfg, errors.New("the profile has an mfa_serial, and the built-in cannot ask for a code")
	}
	if err != nil {
		return cfg, err
	}
	keys, err := cfg.Credentials.Retrieve(ctx)
	switch {
	case err != nil && aws.IsCredentialsProvider(cfg.Credentials, (*ec2rolecreds.Provider)(nil)):
		// The instance's role is the last link of the chain. The first words are the AWS CLI's.
		return cfg, fmt.Errorf("Unable to locate credentials in the environment, a profile or the instance's metadata: %w", err) //nolint:staticcheck // see above
	case err != nil:
		return cfg, err
	case cfg.Region == globalRegion && keys.Source == ec2rolecreds.ProviderName:
		if instance, err := imds.NewFromConfig(cfg).GetRegion(ctx, nil); err == nil {
			cfg.Region = instance.Region
		}
	}
	return cfg, nil
}

func (r eksRequest) assumeRole(ctx context.Context, cfg aws.Config) (aws.CredentialsProvider, error) {
	client := sts.NewFromConfig(cfg)
	if r.forwardSessionName {
		caller, err := client.GetCallerIdentity(ctx, nil)
		if err != nil {
			return nil, err
		}
		_, r.sessionName, _ = strings.Cut(aws.ToString(caller.UserId), ":")
	}
	return aws.NewCredentialsCache(stscreds.NewAssumeRoleProvider(client, r.role, func(o *stscreds.AssumeRoleOptions) {
		o.RoleSessionName, o.Duration = r.sessionName, time.Hour
		if r.externalID != "" {
			o.ExternalID = &r.externalID
		}
	})), nil
}
