package logread

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// record is a line of a JSON log: Terraform's -json and TF_LOG=json, Atlantis's, Terragrunt's or Docker's.
type record struct {
	TerraformLevel   string           `json:"@level"`
	TerraformMessage string           `json:"@message"`
	Module           string           `json:"@module"`
	Diagnostic       *jsonDiagnostic  `json:"diagnostic"`
	Diagnostics      []jsonDiagnostic `json:"diagnostics"`
	LoggedSummary    string           `json:"diagnostic_summary"`
	LoggedDetail     string           `json:"diagnostic_detail"`

	Level   string `json:"level"`
	Msg     string `json:"msg"`
	Message string `json:"message"`
	Log     string `json:"log"`
	Error   string `json:"error"`
}

type jsonDiagnostic struct {
	Severity, Summary, Detail, Address string
	Range                              struct {
		Filename string
		Start    struct{ Line int }
	}
}

// escapedBreaks show that a line holds many. A lone \n does not: it may be part of a Windows path.
var escapedBreaks = []string{`\n\n`, `\nError`, `\n│`, `\n╷`, `\n\u2502`, `\n\u001b`, `\n\x1b`, `\r\n`, `\n* `, `\n\t* `, "%0A│", "%0AError"}

// unpacks reads a line that holds other lines: a JSON record, an escaped string, or a reflowed box.
func (p *parser) unpacks(l line) bool {
	switch {
	case l.debugLog:
		return false
	case strings.HasPrefix(l.text, `{"`) && !l.boxed && p.readRecord(l.text):
	case strings.Count(l.text, "│") >= 2 && strings.Contains(l.text, "│ │"), strings.Contains(l.text, "│ Error: ") && !isEscaped(l.text):
		if syntax().attribute.MatchString(l.text) {
			return false
		}
		if l.edge != 0 {
			p.nest(string(l.edge))
		}
		p.nest(strings.NewReplacer("│", "\n│", "╷", "\n╷\n", "╵", "\n╵\n").Replace(strings.TrimPrefix(l.text, "│")))
	case (p.kind == none || p.kind == logEntry) && isEscaped(l.text) && !syntax().attribute.MatchString(l.text):
		p.nestMessage(syntax().unescape.Replace(l.text), l.errorLevel)
	default:
		return false
	}
	return true
}

func isEscaped(text string) bool {
	return strings.ContainsAny(text, `\%`) &&
		slices.ContainsFunc(escapedBreaks, func(s string) bool { return strings.Contains(text, s) })
}

func (p *parser) nest(text string) {
	p.depth++
	for part := range strings.SplitSeq(text, "\n") {
		if part != "" || p.kind != none {
			p.raw([]byte(part))
		}
	}
	p.depth--
}

// nestMessage reads a logger's message. One of several lines is complete; a single line may go on
// in the next record.
func (p *parser) nestMessage(text string, errorLevel bool) {
	text = strings.TrimRight(text, "\r\n")
	complete := strings.Contains(text, "\n")
	if complete {
		p.end()
	}
	if errorLevel {
		text = "ERROR " + text
	}
	p.nest(text)
	if complete {
		p.end()
		p.heredoc = ""
	}
}

// readRecord reports whether the line was a record of a known kind.
func (p *parser) readRecord(text string) bool {
	var r record
	// A field of another type is left empty, and a record that was cut short is left to the caller.
	_ = json.Unmarshal([]byte(text), &r)
	message := cmp.Or(r.Msg, r.Log, r.Message)
	switch {
	case r.Diagnostic != nil:
		p.addDiagnostic(*r.Diagnostic)
	case r.Diagnostics != nil:
		for _, d := range r.Diagnostics {
			p.addDiagnostic(d)
		}
	case strings.HasSuffix(r.Module, ".ui"):
		if r.TerraformLevel == "error" || syntax().success.MatchString(r.TerraformMessage) {
			p.nestMessage(r.TerraformMessage, r.TerraformLevel == "error")
		}
	case r.TerraformLevel != "":
		p.nest(r.asDebugLog())
	case strings.HasPrefix(text, `{"format_version"`), strings.HasPrefix(text, `{"@level":"info"`):
		// a plan, a state or outputs: the user's own words
	case r.Log != "" || r.Level != "" && (isEscaped(text) == strings.Contains(message+r.Error, "\n")):
		p.nestMessage(strings.TrimSpace(message+" "+r.Error), r.Level == "error" || r.Level == "fatal")
	default:
		return false
	}
	return true
}

func (r record) asDebugLog() string {
	text := strings.Join(strings.Fields(r.TerraformMessage+" "+r.LoggedSummary+" "+r.LoggedDetail+" "+r.Error), " ")
	if strings.HasPrefix(r.Module, "provider.") {
		text = r.Module + ": " + text
	}
	return "[" + strings.ToUpper(r.TerraformLevel) + "] " + text
}

func (p *parser) addDiagnostic(d jsonDiagnostic) {
	if d.Severity != "error" {
		return
	}
	p.begin(errorText, Stated, line{text: "Error: " + d.Summary})
	if d.Address != "" {
		p.open.add("with " + d.Address + ",")
	}
	if d.Range.Filename != "" {
		p.open.add(fmt.Sprintf("on %s line %d:", d.Range.Filename, d.Range.Start.Line))
	}
	p.open.add("")
	p.open.add(d.Detail)
	p.end()
}

// beginFields starts a diagnostic of indented JSON, as `validate -json` and jq print it.
func (p *parser) beginFields(l line) {
	p.end()
	if strings.Contains(l.text, `"error"`) {
		p.kind = jsonFields
	}
}

func (p *parser) addField(l line) {
	name, quoted, _ := strings.Cut(strings.TrimSuffix(l.text, ","), ": ")
	value, _ := strconv.Unquote(quoted)
	switch name {
	case `"summary"`:
		p.open.add("Error: " + value)
	case `"detail"`:
		p.open.add(value)
	case `"address"`:
		p.open.add("with " + value + ",")
	case "}", "]":
		p.end()
	}
}
