package treesum

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"
)

const (
	keySize = 16
	// chunkSize fits a processor's cache.
	chunkSize = 256 << 10
	macSize   = 16
)

// tagger computes a keyed checksum of files: the SHA-256 of the GMAC of each of their chunks. That is
// several times faster than their SHA-256, and can use every core. Unlike a CRC, it cannot be forged
// by someone who can write to a file but cannot read the key.
type tagger struct {
	gmac cipher.AEAD
	// macs are those of each file's chunks, by its name.
	macs map[string][]byte
}

func newTagger(key []byte) (*tagger, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	gmac, err := cipher.NewGCM(block)
	return &tagger{gmac, map[string][]byte{}}, err
}

// chunk reads one chunk of a file into buffer, records its MAC, and returns it.
func (g *tagger) chunk(file content, index int, buffer, macs []byte) ([]byte, error) {
	offset := int64(index) * chunkSize
	data := buffer[:min(chunkSize, file.size-offset)]
	if n, err := file.ReadAt(data, offset); n < len(data) {
		return nil, fmt.Errorf("read %d bytes of %d: %w", offset+int64(n), file.size, err)
	}
	var nonce [12]byte // nothing is encrypted, and no MAC is ever shown
	g.gmac.Seal(macs[index*macSize:][:0], nonce[:], nil, data)
	return data, nil
}

func (g *tagger) start(name string, file content) (macs []byte, chunks int) {
	chunks = int((file.size + chunkSize - 1) / chunkSize)
	g.macs[name] = make([]byte, chunks*macSize)
	return g.macs[name], chunks
}

// read takes in a file, on all cores.
func (g *tagger) read(name string, file content) error {
	macs, chunks := g.start(name, file)
	workers := min(chunks, runtime.GOMAXPROCS(0), 8)
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() (err error) {
			buffer := make([]byte, chunkSize)
			for index := worker * chunks / workers; index < (worker+1)*chunks/workers && err == nil; index++ {
				_, err = g.chunk(file, index, buffer, macs)
			}
			return err
		})
	}
	return group.Wait()
}

// tee takes in a file as it is read, so that the tag and the hash are of the same bytes.
func (g *tagger) tee(name string, file content) io.ReadCloser {
	macs, chunks := g.start(name, file)
	return &teeReader{tagger: g, Closer: file, file: file, fileMACs: macs, chunks: chunks, buffer: make([]byte, min(chunkSize, file.size))}
}

type teeReader struct {
	*tagger
	io.Closer
	file                     content
	fileMACs, buffer, unread []byte
	next, chunks             int
}

func (r *teeReader) Read(p []byte) (n int, err error) {
	if len(r.unread) == 0 {
		if r.next == r.chunks {
			return 0, io.EOF
		}
		r.unread, err = r.chunk(r.file, r.next, r.buffer, r.fileMACs)
		r.next++
	}
	n = copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, err
}

func (g *tagger) tag(names []string) []byte {
	sum := sha256.New()
	for _, name := range names {
		fmt.Fprintf(sum, "%q %x\n", name, g.macs[name])
	}
	return sum.Sum(nil)
}
