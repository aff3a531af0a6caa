package fetch

import (
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/disk"
)

const (
	barThreshold = 1 << 20
	barWidth     = 16
	nameWidth    = 36
	redrawEvery  = 100 * time.Millisecond
	eraseLine    = "\r\x1b[K"
)

// bar is one line of a terminal, which sums up the large downloads under way and is erased after
// the last. It fits 80 columns.
type bar struct {
	terminal io.Writer

	mu          sync.Mutex
	open        int
	name        string
	done, total int64
	drawn       time.Time
}

func (b *bar) follow(response *http.Response, body io.ReadCloser) io.ReadCloser {
	if b.terminal == nil || response.ContentLength < barThreshold {
		return body
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open++
	b.total += response.ContentLength
	b.name = path.Base(response.Request.URL.EscapedPath())
	return &followedBody{body: body, bar: b, end: sync.OnceFunc(b.end)}
}

func (b *bar) advance(n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done += int64(n)
	if b.open == 0 || time.Since(b.drawn) < redrawEvery {
		return
	}
	b.drawn = time.Now()
	name := b.name
	if b.open > 1 {
		name = fmt.Sprintf("%d downloads", b.open)
	}
	filled := strings.Repeat("=", int(min(b.done*barWidth/b.total, barWidth)))
	fmt.Fprintf(b.terminal, "%stfwrap: %.*s [%-*s] %d%% of %s",
		eraseLine, nameWidth, name, barWidth, filled, b.done*100/b.total, disk.Size(b.total))
}

func (b *bar) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open--; b.open == 0 {
		b.done, b.total, b.drawn = 0, 0, time.Time{}
		fmt.Fprint(b.terminal, eraseLine)
	}
}

type followedBody struct {
	body io.ReadCloser
	bar  *bar
	end  func()
}

func (f *followedBody) Read(p []byte) (int, error) {
	n, err := f.body.Read(p)
	f.bar.advance(n)
	return n, err
}

func (f *followedBody) Close() error {
	f.end()
	return f.body.Close()
}
