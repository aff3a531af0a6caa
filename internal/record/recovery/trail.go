package recovery

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/tfstate"
)

// The files of a trail. The notes are locked for as long as tfwrap or its keeper lives.
const (
	startFile   = "start.json"
	notesFile   = "notes"
	printedFile = "printed"
	// erroredFile is also the name under which Terraform writes a state that it could not save.
	erroredFile = "errored.tfstate"
)

// Command is a command that is about to use a state.
type Command struct {
	Backend tfstate.Backend
	// Report names the run and its project. Run is its ID in the journal, which beneath exec is the outer run's.
	Report redact.Report
	Run    string
	// Redact cleans an address, or a backend's name, as the report was cleaned.
	Redact func(string) string
	// Applies is set for an apply or a destroy, and Partial if it covers only a part of the project.
	Applies, Partial bool
	// Locks is false after -lock=false, and LockTimeout is the value of -lock-timeout.
	Locks       bool
	LockTimeout time.Duration
	// Replaced are the addresses that a saved plan replaces, and Imports the one that `import` was given.
	Replaced, Imports []string
}

// start is the content of start.json.
type start struct {
	Format      int                `json:"format"`
	Run         string             `json:"run"`
	Nested      bool               `json:"nested,omitempty"`
	Command     string             `json:"command"`
	CLI         string             `json:"cli"`
	Project     report.Project     `json:"project"`
	PullRequest report.PullRequest `json:"pull_request,omitzero"`
	Time        time.Time          `json:"time"`
	Host        string             `json:"host"`
	Tfwrap      proc.ID            `json:"tfwrap"`

	Location tfstate.Location `json:"location"`
	WorkDir  string           `json:"work_dir"`
	// File is the state of a local backend.
	File string `json:"file,omitempty"`
	// Earlier is the digest of an errored.tfstate that was there before the command.
	Earlier  string   `json:"earlier,omitempty"`
	Applies  bool     `json:"applies,omitempty"`
	Partial  bool     `json:"partial,omitempty"`
	Locks    bool     `json:"locks,omitempty"`
	Replaced []string `json:"replaced,omitempty"`
	Imports  []string `json:"imports,omitempty"`
}

func (c Command) start() start {
	r := c.Report.View()
	st := start{
		Format: format, Run: c.Run, Nested: c.Run != r.ID, Command: r.Command, CLI: r.CLI.Name,
		Project: r.Project, PullRequest: r.PullRequest, Time: time.Now().UTC(),
		Location: c.Backend.Location, WorkDir: c.Backend.Dir(), File: c.Backend.File,
		Applies: c.Applies, Partial: c.Partial, Locks: c.Locks,
	}
	st.Location.Name = ""
	if c.Applies { // redacting costs an evaluation of the configuration, which a plan is spared
		st.Location.Name = c.Redact(c.Backend.Location.Name)
	}
	for _, address := range c.Replaced {
		st.Replaced = append(st.Replaced, c.Redact(address))
	}
	for _, address := range c.Imports {
		st.Imports = append(st.Imports, c.Redact(address))
	}
	return st
}

func (st start) newItem(source string, kind report.OpenKind) item {
	return item{
		OpenItem: report.OpenItem{
			ID: itemID(source, kind), Kind: kind, Run: st.Run, Project: st.Project, PullRequest: st.PullRequest, Opened: time.Now().UTC(),
		},
		Location: st.Location, WorkDir: st.WorkDir, CLI: st.CLI,
	}
}

// Trail records what a command does to a state while it runs, so that tfwrap, or after its death
// the next Sweep, can tell what it left open. Its methods may be called concurrently, and on nil.
type Trail struct {
	store  Store
	id     string
	start  start
	redact func(string) string

	mu sync.Mutex
	// The notes are always kept in memory. file is nil if they are not written to disk too.
	file           *os.File
	notes, printed strings.Builder
	noted          map[word]bool
	lockError      string
	errored        []byte
}

// Begin starts a trail. With an error it still returns one, which works as long as tfwrap lives.
func (s Store) Begin(c Command) (*Trail, error) {
	t := &Trail{store: s, id: rand.Text(), start: c.start(), redact: c.Redact, noted: map[word]bool{}}
	t.start.Host, _ = os.Hostname()
	t.start.Tfwrap, _ = proc.Identify(os.Getpid())
	t.start.Earlier = digest(readErrored(t.start.WorkDir))
	// Any other command leaves nothing behind when it is killed, and so needs no files.
	if !c.Applies && (!c.Locks || !c.Backend.Location.KeepsLocks) {
		return t, nil
	}
	data, err := json.Marshal(t.start)
	if err = errors.Join(err, os.MkdirAll(t.dir(), 0o700)); err != nil {
		return t, err
	}
	if t.file, err = filelock.Open(filepath.Join(t.dir(), notesFile), os.O_RDWR|os.O_CREATE|os.O_APPEND, syscall.LOCK_EX); err != nil {
		return t, err
	}
	return t, atomicfile.Write(filepath.Join(t.dir(), startFile), data, 0o600) // last, so that none sees it unlocked
}

func (t *Trail) dir() string { return t.store.path("running", t.id) }

// Keeper returns what the process that outlives tfwrap needs to go on with the trail: a script for
// child.Aftercare, its arguments, and the lock to hold. The lock is nil if there is nothing to go on with.
func (t *Trail) Keeper() (script string, args []string, lock *os.File) {
	if t == nil || t.file == nil {
		return "", nil, nil
	}
	return keeperScript(), []string{t.dir(), filepath.Join(t.start.WorkDir, erroredFile)}, t.file
}

// Started records Terraform's process.
func (t *Trail) Started(pid int) {
	if id, err := proc.Identify(pid); err == nil && t != nil {
		data, _ := json.Marshal(id)
		t.note(process, string(data))
	}
}

// note writes without buffering, since the keeper never sees output that tfwrap has already read.
func (t *Trail) note(w word, text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if text == "" && t.noted[w] {
		return
	}
	t.noted[w] = true
	line := strings.TrimSuffix(string(w)+" "+text, " ") + "\n"
	t.notes.WriteString(line)
	if t.file != nil {
		_, _ = t.file.WriteString(line)
	}
	if w == unsaved { // the clone may be deleted at any moment
		t.errored = readErrored(t.start.WorkDir)
		t.copy(erroredFile, t.errored)
	}
}

func (t *Trail) keepPrinted(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.printed.WriteString(text)
	t.copy(printedFile, []byte(t.printed.String()))
}

// copy stores a file that is read only if tfwrap is killed. It ignores a failing disk, which End reports.
func (t *Trail) copy(name string, data []byte) {
	if t.file != nil && data != nil {
		_ = atomicfile.WriteDurable(filepath.Join(t.dir(), name), data, 0o600)
	}
}

func (t *Trail) addLockError(text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.lockError) < longestLockError {
		t.lockError += text
	}
}

// Ending is what tfwrap saw of a command's end.
type Ending struct {
	// Failed is set unless it passed, and Killed if a signal or a crash of its own ended it.
	Failed, Killed bool
	// Orphans and Apply are as in the report.
	Orphans []string
	Apply   *report.Apply
}

// End opens what the command left unfinished, and closes what it proved to be dealt with.
func (t *Trail) End(end Ending) (Result, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.errored == nil && end.Failed {
		t.errored = readErrored(t.start.WorkDir)
	}
	a := readActivity(t.notes.String(), t.start.Replaced)
	v := t.start.judge(a, []byte(t.printed.String()), t.errored, time.Now().UTC())
	v.correct(end, a, t.redact)
	result, err := t.store.conclude(t.id, t.start, v)
	if t.file != nil {
		if len(result.Lost) == 0 || v.state == nil { // otherwise a Sweep tries again
			removeTrail(t.dir())
		}
		filelock.Release(t.file)
		t.file = nil
	}
	return result, err
}

func removeTrail(dir string) {
	_ = os.Remove(filepath.Join(dir, startFile)) // first, so that no Sweep reads a part of the rest
	_ = os.RemoveAll(dir)
}

// readErrored returns the content of errored.tfstate in dir, or nil if that is blank. It follows no link.
func readErrored(dir string) []byte {
	path := filepath.Join(dir, erroredFile)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	if data, _ := os.ReadFile(path); len(bytes.TrimSpace(data)) > 0 {
		return data
	}
	return nil
}

func digest(data []byte) string {
	if len(data) == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
}
