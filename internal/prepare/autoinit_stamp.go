package prepare

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// latest names the stamp of the directory's last init. Any other is named after an Atlantis job, and is
// of that job's own init step.
const latest = "latest"

// stamp says what an init that passed was asked for, and what it left. Stamps lie in the data directory,
// so that they go wherever the backend's record goes. Losing one costs an init.
type stamp struct {
	// Record is the digest of the backend's record, and Asked that of the environment's -backend-config.
	Record string `json:"record"`
	Asked  string `json:"asked,omitempty"`
	// Job is the Atlantis job whose step ran the init.
	Job string `json:"job,omitempty"`
	// Used says that a later step of that job has relied on the init.
	Used bool `json:"used,omitempty"`
	// Unfinished is the job of a later init that has not passed, and may still have changed the backend.
	Unfinished string `json:"unfinished,omitempty"`
}

// Stamp is called before an init, and returns the function to call when that has ended. job identifies
// a run step's project and commit, and own says that the init is a step of its workflow.
func Stamp(p *Project, init args.Invocation, job string, own bool) (ended func(passed bool)) {
	if own {
		_ = os.Remove(stampPath(p.DataDir, job))
	}
	markUnfinished := func() {
		if last := readStamp(p.DataDir, latest); job != "" && !skipsBackend(init) {
			last.Unfinished = job
			writeStamp(p.DataDir, latest, last)
		}
	}
	markUnfinished() // in case tfwrap is killed
	asked := givenBackend(p).digest
	return func(passed bool) {
		if !passed {
			markUnfinished() // there may have been no data directory before
			return
		}
		s := stamp{Record: recordDigest(p.DataDir), Asked: asked, Job: job}
		if own {
			writeStamp(p.DataDir, job, s)
		}
		if _, isSetUp := recordedBackend(p.DataDir); isSetUp && !p.Module.Empty && !skipsBackend(init) {
			writeStamp(p.DataDir, latest, s)
		}
	}
}

func skipsBackend(init args.Invocation) bool {
	return slices.ContainsFunc(init.Flags, func(flag args.Flag) bool {
		on, _ := strconv.ParseBool(flag.Value)
		return (flag.Name == "backend" || flag.Name == "cloud") && !on
	})
}

// OwnInit is what a workflow's own init step means for a later step of the same job.
type OwnInit int

const (
	// NoOwnInit leaves the init to this step.
	NoOwnInit OwnInit = iota
	// JustRan means that the workflow has run the init for this step.
	JustRan
	// ChoseBackend means that it ran for an earlier step, and that the backend is still as it left it.
	ChoseBackend
	// Undone means that another project's init has changed the backend since, and that this step cannot
	// change it back.
	Undone
)

// UseOwnInit says what the job's own init step has done. It answers JustRan once for each such step.
func UseOwnInit(p *Project, job string) OwnInit {
	own, record := readStamp(p.DataDir, job), recordDigest(p.DataDir)
	if own.Job != job {
		return NoOwnInit
	}
	last := readStamp(p.DataDir, latest)
	taken := own.Record != record &&
		(last.Record == record && last.Job != job || last.Unfinished != "" && last.Unfinished != job)
	if own.Used {
		switch asked := givenBackend(p); {
		case own.Record == record && own.Asked == asked.digest:
			return ChoseBackend
		case taken && asked.digest == "": // an init would keep the other project's backend
			return Undone
		}
		return NoOwnInit
	}
	own.Used = true
	writeStamp(p.DataDir, job, own)
	if taken {
		return Undone
	}
	return JustRan
}

// recordDigest leaves out the record's serial and lineage, which an init may change by themselves.
func recordDigest(dataDir string) string {
	var record struct{ Backend json.RawMessage }
	data, _ := os.ReadFile(filepath.Join(dataDir, recordName))
	_ = json.Unmarshal(data, &record)
	return fmt.Sprintf("%x", sha256.Sum256(record.Backend))
}

func stampPath(dataDir, name string) string {
	return filepath.Join(dataDir, "tfwrap", "init-"+name+".json")
}

func readStamp(dataDir, name string) (s stamp) {
	data, _ := os.ReadFile(stampPath(dataDir, name))
	if json.Unmarshal(data, &s) != nil {
		return stamp{}
	}
	return s
}

// writeStamp makes no data directory where init made none: such an init had nothing to decide.
func writeStamp(dataDir, name string, s stamp) {
	path := stampPath(dataDir, name)
	data, _ := json.Marshal(s) // strings cannot fail
	_ = os.Mkdir(filepath.Dir(path), 0o755)
	if atomicfile.Write(path, data, 0o644) != nil {
		_ = os.Remove(path)
	}
}
