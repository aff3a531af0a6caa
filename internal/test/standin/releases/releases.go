// Package releases stands in for the sites that publish Terraform and OpenTofu. It signs with a key
// of its own, and serves the layouts that hc-install and tofudl document.
package releases

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// Flaw is what is wrong with a release.
type Flaw int

// The flaws.
const (
	Sound Flaw = iota
	// Tampered serves an archive other than the one whose checksum was signed.
	Tampered
	// Truncated serves the first half of the archive as if it were all.
	Truncated
	// CutOff announces the whole archive, and hangs up after half of it.
	CutOff
	// Forged has checksums that are right, and signed by another key.
	Forged
	// Replayed serves, in every file's place, that of the properly signed release 0.0.1.
	Replayed
	// Stalled never sends the archive.
	Stalled
)

// Release is one version of "terraform" or "tofu" for this platform.
type Release struct {
	Name, Version string
	// Program is the binary. One of another version makes a wrong-version archive that is properly signed.
	Program []byte
	Flaw    Flaw
}

// Server is the site. A file that was not published gets a 404.
type Server struct {
	// URL and Key, which is armoured, are for the operator's releases block.
	URL, Key string

	t      testing.TB
	signer *openpgp.Entity

	mu       sync.Mutex
	files    map[string]file
	versions map[string][]string
	requests []string
}

type file struct {
	content []byte
	flaw    Flaw
}

// Start serves the releases on loopback until the test ends.
func Start(t testing.TB, releases ...Release) *Server {
	t.Helper()
	s := &Server{t: t, signer: newSigner(t), files: map[string]file{}, versions: map[string][]string{}}
	var key bytes.Buffer
	armoured, err := armor.Encode(&key, openpgp.PublicKeyType, nil)
	testenv.Must(t, err)
	testenv.Must(t, s.signer.Serialize(armoured))
	testenv.Must(t, armoured.Close())
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL, s.Key = server.URL, key.String()
	for _, release := range releases {
		s.Publish(release)
	}
	return s
}

func newSigner(t testing.TB) *openpgp.Entity {
	t.Helper()
	signer, err := openpgp.NewEntity("releases", "", "", &packet.Config{
		Algorithm: packet.PubKeyAlgoEdDSA, Time: func() time.Time { return time.Now().Add(-time.Hour) },
	})
	testenv.Must(t, err)
	return signer
}

// OperatorBlocks returns the text that makes an operator's file use this site for both CLIs.
func (s *Server) OperatorBlocks() string {
	keyFile := testenv.WriteFile(s.t, filepath.Join(s.t.TempDir(), "key.asc"), s.Key)
	const block = "releases %q {\n  url      = %q\n  key_file = %q\n}\n"
	return fmt.Sprintf(block, "terraform", s.URL, keyFile) + fmt.Sprintf(block, "tofu", s.URL, keyFile)
}

// Publish adds a release, or replaces the one of its version.
func (s *Server) Publish(r Release) {
	s.t.Helper()
	at, signedAs, signer := layoutOf(r.Name, r.Version), layoutOf(r.Name, r.Version), s.signer
	served := at.pack(s.t, map[string][]byte{r.Name: r.Program, "LICENSE": []byte("Terms.\n")})
	sum := sha256.Sum256(served)
	switch r.Flaw {
	case Tampered:
		served = at.pack(s.t, map[string][]byte{r.Name: r.Program})
	case Truncated:
		served = served[:len(served)/2]
	case Forged:
		signer = newSigner(s.t)
	case Replayed:
		signedAs = layoutOf(r.Name, "0.0.1")
	}
	sums := fmt.Appendf(nil, "%x  %s\n", sum, signedAs.archive)
	var signature bytes.Buffer
	testenv.Must(s.t, openpgp.DetachSign(&signature, signer, bytes.NewReader(sums), nil))

	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[at.dir+at.archive] = file{served, r.Flaw}
	s.files[at.dir+at.sums] = file{content: sums}
	s.files[at.dir+at.signature] = file{content: signature.Bytes()}
	if !slices.Contains(s.versions[r.Name], r.Version) {
		s.versions[r.Name] = append(s.versions[r.Name], r.Version)
	}
	if r.Name == "tofu" {
		s.indexTofu()
	} else {
		s.indexTerraform()
	}
}

// layout names the files of a release.
type layout struct {
	dir, archive, sums, signature string
	pack                          func(testing.TB, map[string][]byte) []byte
}

func layoutOf(name, version string) layout {
	stem := name + "_" + version + "_"
	if name == "tofu" && slices.Contains([]string{"1.6.0", "1.6.1", "1.6.2"}, version) {
		return layout{"/v" + version + "/", stem + testenv.Platform + ".zip", stem + "SHA256SUMS", stem + "SHA256SUMS.gpgsig", Zip}
	}
	if name == "tofu" {
		return layout{"/v" + version + "/", stem + testenv.Platform + ".tar.gz", stem + "SHA256SUMS", stem + "SHA256SUMS.gpgsig", TarGz}
	}
	return layout{"/terraform/" + version + "/", stem + testenv.Platform + ".zip", stem + "SHA256SUMS", stem + "SHA256SUMS.sig", Zip}
}

func (s *Server) indexTerraform() {
	type build struct {
		OS       string `json:"os"`
		Arch     string `json:"arch"`
		Filename string `json:"filename"`
		URL      string `json:"url"`
	}
	type release struct {
		Name      string  `json:"name"`
		Version   string  `json:"version"`
		Sums      string  `json:"shasums"`
		Signature string  `json:"shasums_signature"`
		Builds    []build `json:"builds"`
	}
	all := map[string]release{}
	for _, version := range s.versions["terraform"] {
		at := layoutOf("terraform", version)
		all[version] = release{"terraform", version, at.sums, at.signature, []build{
			{runtime.GOOS, runtime.GOARCH, at.archive, s.URL + at.dir + at.archive},
		}}
		s.files[at.dir+"index.json"] = jsonFile(s.t, all[version])
	}
	s.files["/terraform/index.json"] = jsonFile(s.t, map[string]map[string]release{"versions": all})
}

func (s *Server) indexTofu() {
	type release struct {
		ID    string   `json:"id"`
		Files []string `json:"files"`
	}
	var all []release
	for _, version := range s.versions["tofu"] {
		at := layoutOf("tofu", version)
		all = append(all, release{version, []string{at.archive, at.sums, at.signature}})
	}
	s.files["/api.json"] = jsonFile(s.t, map[string][]release{"versions": all})
}

func jsonFile[T any](t testing.TB, document T) file {
	content, err := json.Marshal(document)
	testenv.Must(t, err)
	return file{content: content}
}

// Put serves a file, such as a tool's download, and returns its checksum. name starts with a slash.
func (s *Server) Put(name string, content []byte) (sha256hex string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[name] = file{content: content}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// Requests counts the requests so far whose path ends in suffix.
func (s *Server) Requests(suffix string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.requests), func(name string) bool { return !strings.HasSuffix(name, suffix) }))
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet || r.Header.Get("Authorization") != "" {
		s.t.Errorf("the release site got %s %s, and takes only a GET without credentials", r.Method, r.URL)
	}
	s.mu.Lock()
	s.requests = append(s.requests, r.URL.Path)
	f, published := s.files[r.URL.Path]
	s.mu.Unlock()
	switch {
	case !published:
		http.NotFound(w, r)
	case f.flaw == Stalled:
		<-r.Context().Done()
	case f.flaw == CutOff:
		w.Header().Set("Content-Length", fmt.Sprint(len(f.content)))
		_, _ = w.Write(f.content[:len(f.content)/2])
	default:
		http.ServeContent(w, r, path.Base(r.URL.Path), time.Time{}, bytes.NewReader(f.content))
	}
}
