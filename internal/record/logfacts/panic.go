package logfacts

import (
	"slices"
	"strings"
)

// withheld stands for a panic's message that is the program's own.
const withheld = "(its message is left out, since it may hold a secret)"

const goType = `(?:interface \{\}|nil|(?:\*|\[\]|map\[string\])*(?:interface \{\}|string|bool|u?int\d{0,2}|float\d\d|error|[a-z][a-z0-9]{0,30}\.[A-Za-z]\w{0,60}))`

// isFixedPanic knows the messages of the Go runtime and standard library that hold no text of the program's.
var isFixedPanic = form(`(?:panic|fatal error): (?:` + strings.Join([]string{
	`runtime error: (?:invalid memory address or nil pointer dereference|integer divide by zero|integer overflow|negative shift amount)`,
	`runtime error: (?:index|slice bounds) out of range(?: \[[-\d:]{1,24}\](?: with (?:length|capacity) \d{1,10})?)?`,
	`runtime error: (?:makeslice|growslice): (?:len|cap) out of range`,
	`runtime error: (?:hash of unhashable|comparing uncomparable) type ` + goType,
	`interface conversion: (?:interface|` + goType + `) is ` + goType + `, not ` + goType,
	`assignment to entry in nil map|close of (?:closed|nil) channel|send on closed channel`,
	`concurrent map (?:writes|read and map write|iteration and map write)`,
	`(?:runtime: )?(?:out of memory|cannot allocate memory)|stack overflow|newosproc|unexpected signal during runtime execution`,
	`all goroutines are asleep - deadlock!`,
	`sync: (?:negative WaitGroup counter|unlock of unlocked mutex|R?Unlock of unlocked RWMutex)`,
	`errors: (?:\*target must be interface or implement error|target must be a non-nil pointer|target cannot be nil)`,
	`reflect: call of reflect\.Value\.[A-Z][A-Za-z]{1,20} on (?:zero|ptr|string|struct|map|slice|interface|int|bool) Value`,
	`strings: negative Repeat count|bytes\.Buffer: too large|invalid argument to Intn|non-positive interval for NewTicker`,
}, "|") + `)(?: \[recovered(?:, repanicked)?\])?|SIG(?:SEGV: segmentation violation|ABRT: abort|ILL: illegal instruction|BUS: bus error|QUIT: quit)`)

var (
	isGoroutine = form(`goroutine \d{1,10}(?: gp=0x[0-9a-f]+ m=\w{1,4}(?: mp=0x[0-9a-f]+)?)? \[[a-zA-Z ,.()\d]{1,60}\]:`)
	isCall      = form(`(?:created by )?(?:panic|[\w./%~-]{1,200}\.[\w.*()\[\]-]{1,200}?)(?:\([0-9a-fx{}?_., ]*\)| in goroutine \d+)?`)
	isPlace     = form(`[\w./@+!~:-]{1,300}\.(?:go|s):\d{1,7}(?: (?:\+|fp=|sp=|pc=)0x[0-9a-f]{1,16})*`)
)

// IsPanicMessage reports whether a line is the message with which a Go program dies.
func IsPanicMessage(line string) bool {
	return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
}

// runtimeOpenings are what the runtime prints before a message, or in place of one.
var runtimeOpenings = []string{
	"runtime: out of memory", "runtime: goroutine stack exceeds", "runtime: failed to create new OS thread",
	"runtime/cgo: pthread_create failed", "SIGSEGV: ", "SIGABRT: ", "SIGILL: ", "SIGBUS: ", "SIGQUIT: ",
}

// StartsPanic reports whether a line can be the first of the text that ReadStack reads.
func StartsPanic(line string) bool {
	return IsPanicMessage(line) || slices.ContainsFunc(runtimeOpenings, func(opening string) bool { return strings.HasPrefix(line, opening) })
}

// PanicMessage returns the first line of a Go panic if it is a fixed one, and otherwise says that
// there was a panic.
func PanicMessage(line string) string {
	if isFixedPanic(line) {
		return line
	}
	return "panic: " + withheld
}

// Stack is what a Go program printed as it died.
type Stack struct {
	// Message is the result of PanicMessage, and is "" only if nothing was printed.
	Message string
	// Frames are the goroutines with their functions and places. The arguments are left out.
	Frames string
	head   string
}

// ReadStack drops every line that is neither the message nor part of a frame.
func ReadStack(text string) Stack {
	if text == "" {
		return Stack{}
	}
	head, _, _ := strings.Cut(text, "\ngoroutine ")
	// The runtime may say more before its own message.
	message, _, _ := strings.Cut(head, "\n")
	if _, fatal, found := strings.Cut(head, "\nfatal error: "); found && strings.HasPrefix(head, "runtime") {
		message, _, _ = strings.Cut("fatal error: "+fatal, "\n")
	}
	var frames strings.Builder
	lines := strings.Split(text[len(head):], "\n")
	for i, line := range lines {
		// Some logs keep the tab before a place, and others do not.
		switch place := strings.TrimSpace(line); {
		case isGoroutine(line):
			frames.WriteString("\n" + line + "\n")
		case i > 0 && isPlace(place) && isCall(lines[i-1]):
			place, _, _ = strings.Cut(place, " ")
			frames.WriteString(withoutArguments(lines[i-1]) + "\n\t" + place + "\n")
		}
	}
	return Stack{Message: PanicMessage(message), Frames: strings.TrimSpace(frames.String()), head: strings.TrimSpace(head)}
}

func withoutArguments(call string) string {
	if open := strings.LastIndexByte(call, '('); open >= 0 && strings.HasSuffix(call, ")") {
		return call[:open] + "(...)"
	}
	return call
}

// AsTerraformPrintsIt returns the stack with the program's own message. It is only for a crash that
// the bare command prints too.
func (s Stack) AsTerraformPrintsIt() Stack {
	if IsPanicMessage(s.head) {
		s.Message = s.head
	}
	return s
}

// Title returns the first line of the message.
func (s Stack) Title() string {
	title, _, _ := strings.Cut(s.Message, "\n")
	return title
}

// OutOfMemory reports whether the runtime itself said so. A program's own panic may hold any words.
func (s Stack) OutOfMemory() bool {
	reason, isFatal := strings.CutPrefix(s.Title(), "fatal error: ")
	return isFatal && (strings.Contains(reason, "out of memory") || strings.Contains(reason, "cannot allocate memory"))
}

func (s Stack) String() string { return strings.TrimSpace(s.Message + "\n\n" + s.Frames) }
