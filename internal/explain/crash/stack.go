package crash

import (
	"path"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/logfacts"
)

// frame is one call of a Go stack.
type frame struct {
	// function has its package's full path, and place is file:line.
	function, place string
}

// framesOf returns the frames of the goroutine that failed, the innermost first.
func framesOf(stack logfacts.Stack) (frames []frame) {
	first, _, _ := strings.Cut(stack.Frames, "\n\n")
	function := ""
	for line := range strings.SplitSeq(first, "\n") {
		if place, isPlace := strings.CutPrefix(line, "\t"); isPlace {
			frames = append(frames, frame{function, place})
		} else {
			function = strings.TrimPrefix(line, "created by ")
		}
	}
	return frames
}

// packagePath returns the import path of a frame's function.
func (f frame) packagePath() string {
	name, _, _ := strings.Cut(f.function, "(")
	name, _, _ = strings.Cut(name, "[")
	dir, last := path.Split(name)
	last, _, _ = strings.Cut(last, ".")
	return dir + last
}

func (f frame) inProvider() bool {
	pkg := f.packagePath()
	return (pkg == "main" || strings.Contains(pkg, "terraform-provider-")) && !strings.Contains(pkg, "/vendor/")
}

// inLibrary reports whether a frame is the standard library's, or of what every provider is built on.
func (f frame) inLibrary() bool {
	pkg := f.packagePath()
	host, _, _ := strings.Cut(pkg, "/")
	return !strings.Contains(host, ".") || strings.HasSuffix(host, "golang.org") ||
		strings.Contains(pkg, "/terraform-plugin-") || strings.Contains(pkg, "/go-cty") || strings.Contains(pkg, "/go-plugin")
}

// helpers are the packages in which providers keep code that many resources share.
var helpers = []string{"errs", "errors", "flex", "helper", "helpers", "tfresource", "tpgresource", "util", "utils"}

// short is the place with one directory, which is enough to find the file in a provider's source.
func (f frame) short() string {
	dir, file := path.Split(f.place)
	return path.Join(path.Base(dir), file)
}

// where names the first of the provider's own frames. If that is in a helper, the code that called
// the helper comes first, since it tells which resource is at fault.
func where(stack logfacts.Stack) string {
	own := slices.DeleteFunc(framesOf(stack), func(f frame) bool { return !f.inProvider() })
	if len(own) == 0 {
		own = slices.DeleteFunc(framesOf(stack), frame.inLibrary)
	}
	if len(own) == 0 {
		return ""
	}
	caller := slices.IndexFunc(own, func(f frame) bool { return !slices.Contains(helpers, path.Base(f.packagePath())) })
	if caller <= 0 {
		return "at " + own[0].short()
	}
	return "at " + own[caller].short() + ", in its call of " + own[0].short()
}
