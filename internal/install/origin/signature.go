package origin

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp"
	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

type signingKey struct {
	Armour string `json:"ascii_armor"`
}

// signingRules are what a CLI lets pass.
type signingRules struct {
	keysOptional, expiredKey, expiredSignature bool
}

// rules: both CLIs accept a key that has expired. OpenTofu accepts an expired signature too, and
// from its own registry a release that has no key, unless it is told not to.
func (r *registry) rules() signingRules {
	if r.CLI.Name != terraform.Tofu {
		return signingRules{expiredKey: true}
	}
	expired := r.Env.Get("OPENTOFU_ENFORCE_GPG_EXPIRATION") != "true"
	return signingRules{
		keysOptional: r.provider.Hostname.String() == r.CLI.DefaultRegistry() && r.Env.Get("OPENTOFU_ENFORCE_GPG_VALIDATION") != "true",
		expiredKey:   expired, expiredSignature: expired,
	}
}

// verify checks that the list of sums is signed and holds the package's, and adds all of it to claims.
func (rules signingRules) verify(answer download, sums, signature []byte, claims *Claims) (err error) {
	keys := answer.SigningKeys.Keys
	if claims.Unsigned = len(keys) == 0 && rules.keysOptional; !claims.Unsigned {
		if claims.Expired, err = rules.checkSignature(keys, sums, signature); err != nil {
			return err
		}
	}
	byName := map[string]string{}
	for line := range strings.Lines(string(sums)) {
		words := strings.Fields(strings.ToLower(line))
		if len(words) < 2 || !lockfile.IsHash("zh:"+words[0]) {
			return errors.New("the list of checksums has a line that is not a checksum and a name")
		}
		claims.Signed = append(claims.Signed, "zh:"+words[0])
		if name := strings.Fields(line)[1]; byName[name] == "" {
			byName[name] = words[0]
		}
	}
	if sum := byName[answer.Filename]; sum == "" || sum != strings.ToLower(answer.Shasum) {
		return Forged(errors.New("the checksum that the registry gives for the package is not the one in the signed list"))
	}
	return nil
}

// checkSignature reports whether only a key or a signature that has expired vouches for the list.
func (rules signingRules) checkSignature(keys []signingKey, sums, signature []byte) (expired bool, err error) {
	for _, key := range keys {
		ring, err := openpgp.ReadArmoredKeyRing(strings.NewReader(key.Armour))
		if err != nil {
			return false, fmt.Errorf("read the registry's signing key: %w", err)
		}
		_, err = openpgp.CheckDetachedSignature(ring, bytes.NewReader(sums), bytes.NewReader(signature), nil)
		_, wrong := errors.AsType[pgperrors.SignatureError](err)
		switch {
		case err == nil:
			return false, nil
		case rules.expiredKey && errors.Is(err, pgperrors.ErrKeyExpired),
			rules.expiredSignature && errors.Is(err, pgperrors.ErrSignatureExpired):
			expired = true // a later key may be the same one, renewed
		case wrong:
			return false, Forged(fmt.Errorf("the signature of the list of checksums is wrong: %w", err))
		case !errors.Is(err, pgperrors.ErrUnknownIssuer):
			return false, fmt.Errorf("check the signature of the list of checksums: %w", err)
		}
	}
	if !expired {
		return false, Forged(errors.New("the list of checksums is signed by none of the keys that the registry gives"))
	}
	return true, nil
}

// Forged is the failure of a package that is not what its source says it is.
func Forged(err error) error {
	return &report.Failure{
		Cause: report.ChecksumMismatch, Err: err,
		Fix: "Nothing was installed. Check the mirror or proxy on the way, and tell the provider's publisher.",
	}
}
