package recovery

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/tfstate"
)

const (
	// longestLine has room for a whole state, which -json prints on one line.
	longestLine = 1 << 30
	// longestLockError has room for a backend's message and the lock's details.
	longestLockError = 16 << 10
)

// Output returns a writer for one stream of the command's output.
func (t *Trail) Output() io.Writer {
	if t == nil {
		return io.Discard
	}
	o := &observer{trail: t}
	return &text.LineWriter{Line: o.line, Max: longestLine}
}

// observer takes a trail's notes while tfwrap lives.
type observer struct {
	trail *Trail
	// printed is the part of a state that has been printed so far.
	printed strings.Builder
	// locked is set once Terraform has failed to get the lock.
	locked bool
}

func (o *observer) line(raw []byte) {
	line := text.Plain(raw)
	if o.collectState(line) {
		return
	}
	detail := ""
	if strings.HasPrefix(line, `{"@level"`) {
		var message struct {
			Text       string `json:"@message"`
			Diagnostic struct{ Detail string }
		}
		_ = json.Unmarshal([]byte(line), &message)
		line, detail = message.Text, message.Diagnostic.Detail
	}
	line = strings.TrimPrefix(line, "│ ")
	if o.locked = o.locked || strings.HasPrefix(line, "Error: Error acquiring the state lock"); o.locked {
		o.trail.addLockError(line + " " + detail + " ")
	}
	if strings.HasPrefix(line, " ") || strings.Contains(line, provisioner) {
		return
	}
	for _, s := range lineStarts {
		if strings.HasPrefix(line, s.text) {
			o.trail.note(s.word, "")
			return
		}
	}
	// A step begins with an address. A line of an error that quotes a program, and may hold a secret, does not.
	names, end := terraform.SplitAddress(line)
	if strings.HasPrefix(line[end:], " (deposed ") {
		end += strings.IndexByte(line[end:], ')') + 1
	}
	for _, s := range steps {
		if rest, found := strings.CutPrefix(line[end:], s.text); found && len(names) > 1 {
			o.step(s.word, line[:end], rest)
			return
		}
	}
}

func (o *observer) step(w word, address, rest string) {
	if w == planning || !o.trail.start.Applies {
		o.trail.note(planning, "")
		return
	}
	text := o.trail.redact(address)
	if _, id, found := strings.Cut(rest, " [id="); found && w == created {
		text += "\t" + tfstate.IDDigest(strings.TrimSuffix(id, "]"))
	}
	o.trail.note(w, text)
}

// collectState reports whether a line is part of a printed state.
func (o *observer) collectState(line string) bool {
	switch printing := o.printed.Len() > 0; {
	case !printing && line == stateStart:
		o.printed.WriteString("{\n" + line + "\n")
	case printing && strings.HasPrefix(line, " "):
		o.printed.WriteString(line + "\n")
	case printing && strings.HasPrefix(line, "}"):
		o.trail.keepPrinted(o.printed.String() + "}\n")
		o.printed.Reset()
	case strings.HasPrefix(line, compactStart),
		strings.HasPrefix(line, "{") && (strings.Contains(line, encryptedField) || strings.Contains(line, jsonDump)):
		o.trail.keepPrinted(line + "\n")
	default:
		return false
	}
	return true
}

// printedState returns the last state in what an observer or the keeper kept, or nil.
func printedState(kept []byte) (state []byte) {
	for decoder := json.NewDecoder(strings.NewReader(string(kept))); ; {
		var document json.RawMessage
		if decoder.Decode(&document) != nil {
			return state
		}
		var message struct{ State json.RawMessage }
		if json.Unmarshal(document, &message) == nil && message.State != nil {
			document = message.State
		}
		if _, err := tfstate.Parse(document); err == nil {
			state = slices.Concat(document, []byte("\n"))
		}
	}
}
