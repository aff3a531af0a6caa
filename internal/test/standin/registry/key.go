package registry

import (
	"bytes"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// Signing is how a registry's releases are signed.
type Signing int

// The ways.
const (
	Valid Signing = iota
	// ExpiredKey signs with a key that has expired since.
	ExpiredKey
	// UnknownKey signs with another key than the one that the registry gives.
	UnknownKey
	// OtherText signs something else than the list of sums.
	OtherText
	// NoKey gives no key, as OpenTofu's registry does for many providers.
	NoKey
)

// The keys are RSA, as the public registries demand, and are made once since that is slow.
var (
	lastingKey = sync.OnceValues(func() (*openpgp.Entity, error) { return newKey(0) })
	expiredKey = sync.OnceValues(func() (*openpgp.Entity, error) { return newKey(24 * time.Hour) })
)

func longAgo() time.Time { return time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC) }

func newKey(lifetime time.Duration) (*openpgp.Entity, error) {
	return openpgp.NewEntity("stand-in registry", "", "", &packet.Config{Time: longAgo, KeyLifetimeSecs: uint32(lifetime.Seconds())})
}

func (s Signing) sign(t testing.TB, text []byte) []byte {
	t.Helper()
	key := lastingKey
	if s == ExpiredKey || s == UnknownKey {
		key = expiredKey
	}
	if s == OtherText {
		text = append([]byte("not "), text...)
	}
	signer, err := key()
	testenv.Must(t, err)
	var signature bytes.Buffer
	testenv.Must(t, openpgp.DetachSign(&signature, signer, bytes.NewReader(text), &packet.Config{Time: longAgo}))
	return signature.Bytes()
}

type publicKey struct {
	ID     string `json:"key_id"`
	Armour string `json:"ascii_armor"`
}

func (s Signing) publicKeys(t testing.TB) []publicKey {
	t.Helper()
	key := lastingKey
	switch s {
	case NoKey:
		return []publicKey{}
	case ExpiredKey:
		key = expiredKey
	}
	entity, err := key()
	testenv.Must(t, err)
	var text strings.Builder
	armoured, err := armor.Encode(&text, openpgp.PublicKeyType, nil)
	testenv.Must(t, err)
	testenv.Must(t, entity.Serialize(armoured))
	testenv.Must(t, armoured.Close())
	return []publicKey{{entity.PrimaryKey.KeyIdString(), text.String()}}
}
