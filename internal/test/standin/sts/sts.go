// Package sts stands in for AWS's token service in tests. It checks signatures by the published
// algorithm, without the SDK whose work is being tested.
package sts

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

// The keys of a user, and those of the one role that the user may assume.
const (
	UserKey             = "AKIASTANDINUSER00001"
	UserSecret          = "user/secret+standin0123456789abcdefghijk"
	roleKey, roleSecret = "ASIASTANDINROLE00001", "role/secret+standin0123456789abcdefghijk"
	roleSession         = "the+role/session=="

	Role = "arn:aws:iam::111122223333:role/deploy"
)

// Caller is who signed a token, and for which endpoint.
type Caller struct {
	// Name is "user" or "role".
	Name, Host, Region string
}

// Verify does what EKS and STS do with a token between them.
func Verify(token, cluster string) (Caller, error) {
	encoded, ok := strings.CutPrefix(token, "k8s-aws-v1.")
	text, err := base64.RawURLEncoding.DecodeString(encoded)
	if !ok || err != nil {
		return Caller{}, errors.New("not a token for EKS")
	}
	request, err := url.Parse(string(text))
	if err != nil {
		return Caller{}, err
	}
	query := request.Query()
	scope := strings.Split(query.Get("X-Amz-Credential"), "/") // key/date/region/service/aws4_request
	signed, err := time.Parse("20060102T150405Z", query.Get("X-Amz-Date"))
	switch {
	case !strings.HasPrefix(string(text), "https://sts.") && request.Hostname() != "127.0.0.1", query.Get("Action") != "GetCallerIdentity":
		return Caller{}, errors.New("not a GetCallerIdentity request to STS, or to its stand-in")
	case len(scope) != 5 || scope[3] != "sts" || query.Get("X-Amz-SignedHeaders") != "host;x-k8s-aws-id" || !query.Has("X-Amz-Expires"):
		return Caller{}, errors.New("not signed for STS and a cluster")
	case err != nil || time.Since(signed).Abs() > 15*time.Minute:
		return Caller{}, errors.New("the signature has expired")
	}
	caller, secret := Caller{"user", request.Host, scope[2]}, UserSecret
	if scope[0] == roleKey && query.Get("X-Amz-Security-Token") == roleSession {
		caller.Name, secret = "role", roleSecret
	} else if scope[0] != UserKey {
		return Caller{}, errors.New("the key is not known")
	}
	given := query.Get("X-Amz-Signature")
	if query.Del("X-Amz-Signature"); given != signature(secret, scope[1:], query, request.Host, cluster) {
		return Caller{}, errors.New("the signature does not match")
	}
	return caller, nil
}

func signature(secret string, scope []string, query url.Values, host, cluster string) string {
	canonical := fmt.Sprintf("GET\n/\n%s\nhost:%s\nx-k8s-aws-id:%s\n\nhost;x-k8s-aws-id\n%x",
		strings.ReplaceAll(query.Encode(), "+", "%20"), host, cluster, sha256.Sum256(nil))
	toSign := fmt.Sprintf("AWS4-HMAC-SHA256\n%s\n%s\n%x", query.Get("X-Amz-Date"), strings.Join(scope, "/"), sha256.Sum256([]byte(canonical)))
	key := []byte("AWS4" + secret)
	for _, part := range append(scope, toSign) {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(part))
		key = mac.Sum(nil)
	}
	return hex.EncodeToString(key)
}

// Start serves AssumeRole until the test ends. It returns a value for AWS_ENDPOINT_URL_STS.
func Start(t testing.TB) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/xml")
		switch {
		case r.FormValue("Action") != "AssumeRole" || r.FormValue("RoleSessionName") == "":
			t.Errorf("STS got an unexpected request: %v", r.Form)
			w.WriteHeader(http.StatusBadRequest)
		case r.FormValue("RoleArn") != Role || !strings.Contains(r.Header.Get("Authorization"), "Credential="+UserKey+"/"):
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, `<ErrorResponse><Error><Code>AccessDenied</Code><Message>User: arn:aws:iam::111122223333:user/ci `+
				`is not authorized to perform: sts:AssumeRole on resource: %s</Message></Error></ErrorResponse>`, r.FormValue("RoleArn"))
		default:
			fmt.Fprintf(w, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>%s</AccessKeyId>`+
				`<SecretAccessKey>%s</SecretAccessKey><SessionToken>%s</SessionToken><Expiration>%s</Expiration>`+
				`</Credentials></AssumeRoleResult></AssumeRoleResponse>`,
				roleKey, roleSecret, roleSession, time.Now().Add(time.Hour).UTC().Format(time.RFC3339))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}
