package e2e

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	gogithub "github.com/google/go-github/v60/github"
	"golang.org/x/sys/unix"

	"github.com/tfwrap/tfwrap/internal/publish/comment"
	"github.com/tfwrap/tfwrap/internal/test/standin/github"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const (
	atlantisRepo   = "acme/infra"
	atlantisURL    = "http://127.0.0.1:4141"
	atlantisSecret = "a-webhook-secret"
)

// withOnlyLoopback runs the calling test again in a network namespace of its own, since Atlantis
// listens on every interface. It returns true in there, and false once that run has ended.
func withOnlyLoopback(t *testing.T) bool {
	t.Helper()
	const inside = "TFWRAP_TEST_IN_NAMESPACE"
	if os.Getenv(inside) != "" {
		socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
		testenv.Must(t, err)
		defer unix.Close(socket)
		request, err := unix.NewIfreq("lo")
		testenv.Must(t, err)
		request.SetUint16(unix.IFF_UP)
		testenv.Must(t, unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request))
		return true
	}
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	// go test's cache knows only the variables that this process reads.
	cmd.Env = append(os.Environ(), inside+"=1", "TFWRAP_TEST_BINARY="+testenv.Tfwrap(t), "TFWRAP_TEST_ATLANTIS="+atlantisProgram(t))
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	switch output, err := cmd.CombinedOutput(); {
	case cmd.ProcessState == nil:
		testenv.Unavailable(t, "no network namespace can be made: "+err.Error())
	case err != nil || !bytes.Contains(output, []byte("--- PASS: "+t.Name())):
		t.Fatalf("%v\n%s", err, output)
	default:
		t.Logf("%s", output)
	}
	return false
}

func atlantisProgram(t *testing.T) string {
	if program := os.Getenv("TFWRAP_TEST_ATLANTIS"); program != "" {
		return program
	}
	return testenv.Program(t, "atlantis-0.9.0", "atlantis")
}

// atlantisServer is a real Atlantis, and a GitHub with one repository. The sandbox's Dir is a
// developer's checkout of it, and also what GitHub serves.
type atlantisServer struct {
	*testenv.Sandbox
	github  *github.Server
	program string
	// old is true for conda-forge's 0.9.0, and false for a release that has today's flags.
	old     bool
	dataDir string

	mu    sync.Mutex
	pulls map[int]atlantisPull
}

type atlantisPull struct {
	*gogithub.PullRequest
	files []gogithub.CommitFile
}

func newAtlantisServer(t *testing.T, providers ...testenv.Provider) *atlantisServer {
	a := &atlantisServer{
		Sandbox: testenv.New(t, testenv.Terraform, providers...), github: github.NewTLS(t),
		program: atlantisProgram(t), pulls: map[int]atlantisPull{},
	}
	version := testenv.Run(t, a.Command(a.program, "version")).Want(0).Stdout
	t.Log(version)
	a.old, a.dataDir = strings.HasPrefix(version, "atlantis 0.9."), a.Path("../data")
	a.Env = append(a.Env.Without("TFWRAP_HOME", "TFWRAP_REPORT"),
		"ATLANTIS_GH_HOSTNAME="+a.github.Host, "ATLANTIS_GH_WEBHOOK_SECRET="+atlantisSecret,
		"ATLANTIS_GH_USER="+github.Login, "ATLANTIS_GH_TOKEN="+github.Token,
		"SSL_CERT_FILE="+a.github.CAFile, "GIT_SSL_CAINFO="+a.github.CAFile, "GIT_CONFIG_NOSYSTEM=1")
	a.git("init", "--initial-branch=main")
	a.git("commit", "--allow-empty", "--message=start")
	a.serveRepository()
	return a
}

func (a *atlantisServer) git(args ...string) string {
	a.T.Helper()
	identity := []string{"-c", "user.name=dev", "-c", "user.email=dev@example.com"}
	return strings.TrimSpace(testenv.Run(a.T, a.Command(filepath.Join(a.Bin, "git"), append(identity, args...)...)).Want(0).Stdout)
}

// serveRepository adds to GitHub what Atlantis needs, and tfwrap does not.
func (a *atlantisServer) serveRepository() {
	a.github.Handle("/"+atlantisRepo+".git/", &cgi.Handler{
		Path: testenv.System(a.T, "git"), Args: []string{"http-backend"}, Root: "/" + atlantisRepo + ".git",
		Env: []string{"GIT_PROJECT_ROOT=" + a.Path(".git"), "GIT_HTTP_EXPORT_ALL=1"},
	})
	serve := func(endpoint string, status int, document func(atlantisPull) any) {
		a.github.Handle(strings.Replace(endpoint, " ", " /api/v3", 1), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			number, _ := strconv.Atoi(r.PathValue("number"))
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(document(a.pull(number)))
		}))
	}
	const repo = "/repos/" + atlantisRepo
	nothing := func(atlantisPull) any { return struct{}{} }
	serve("GET "+repo+"/pulls/{number}", http.StatusOK, func(p atlantisPull) any { return p.PullRequest })
	serve("GET "+repo+"/pulls/{number}/files", http.StatusOK, func(p atlantisPull) any { return p.files })
	serve("GET "+repo+"/pulls/{number}/reviews", http.StatusOK, func(atlantisPull) any { return []string{} })
	serve("GET "+repo+"/contents/atlantis.yaml", http.StatusNotFound, nothing)
	serve("POST "+repo+"/statuses/{commit}", http.StatusCreated, nothing)
	serve("GET /apps/"+github.AppSlug, http.StatusOK, func(atlantisPull) any { return gogithub.App{Slug: new(github.AppSlug)} })
}

func (a *atlantisServer) pull(number int) atlantisPull {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.pulls[number]
}

// start runs the server until the test ends. flags are for a current release only.
func (a *atlantisServer) start(repoConfig string, flags ...string) {
	args := []string{"server", "--port=4141", "--atlantis-url=" + atlantisURL, "--data-dir=" + a.dataDir}
	if repoConfig != "" {
		args = append(args, "--repo-config="+repoConfig)
	}
	if a.old {
		args = append(args, "--repo-whitelist=127.0.0.1/acme/*")
	} else {
		args = slices.Concat(args, flags, []string{
			"--repo-allowlist=127.0.0.1/acme/*", "--tf-download=false", "--allow-commands=all", "--hide-prev-plan-comments",
		})
	}
	log, err := os.Create(a.Path("../atlantis.log"))
	testenv.Must(a.T, err)
	server := a.Command(a.program, args...)
	server.Dir, server.Stdout, server.Stderr = a.Bin, log, log
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	testenv.Must(a.T, server.Start())
	a.T.Cleanup(func() {
		_ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL)
		_ = server.Wait()
		if _ = log.Close(); a.T.Failed() {
			text := a.Read(log.Name())
			a.T.Logf("the end of Atlantis's log:\n%s", text[max(0, len(text)-3000):])
		}
	})
	testenv.Eventually(a.T, "Atlantis to listen", a.idle)
}

// idle reports whether the server is up, and has no command under way that it tells of.
func (a *atlantisServer) idle() bool {
	response, err := http.Get(atlantisURL + "/status")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	var status struct {
		Busy int `json:"in_progress_operations"`
	}
	_ = json.NewDecoder(response.Body).Decode(&status) // 0.9.0 has no such page
	return status.Busy == 0
}

// push commits the checkout to a pull request, opening it if need be, and returns Atlantis's reply.
func (a *atlantisServer) push(number int) string {
	a.T.Helper()
	branch, action := fmt.Sprintf("change-%d", number), "synchronize"
	if a.pull(number).PullRequest == nil {
		action = "opened"
		a.git("checkout", "-b", branch)
	}
	a.git("add", "--all")
	a.git("commit", "--message=change")
	a.git("update-ref", fmt.Sprintf("refs/pull/%d/head", number), "HEAD")
	site := "https://" + a.github.Host + "/" + atlantisRepo
	repo := &gogithub.Repository{FullName: new(atlantisRepo), CloneURL: new(site + ".git")}
	pull := atlantisPull{PullRequest: &gogithub.PullRequest{
		Number: &number, State: new("open"), HTMLURL: new(fmt.Sprintf("%s/pull/%d", site, number)), MergeableState: new("clean"),
		User: &gogithub.User{Login: new("dev")},
		Head: &gogithub.PullRequestBranch{Ref: &branch, SHA: new(a.git("rev-parse", "HEAD")), Repo: repo},
		Base: &gogithub.PullRequestBranch{Ref: new("main"), SHA: new(a.git("rev-parse", "main")), Repo: repo},
	}}
	for _, name := range strings.Fields(a.git("diff", "--name-only", "main")) {
		pull.files = append(pull.files, gogithub.CommitFile{Filename: &name})
	}
	a.mu.Lock()
	a.pulls[number] = pull
	a.mu.Unlock()
	return a.send(number, "pull_request", gogithub.PullRequestEvent{Action: &action, PullRequest: pull.PullRequest, Repo: repo, Sender: pull.User})
}

// say comments on a pull request, all texts at once, and returns Atlantis's replies.
func (a *atlantisServer) say(number int, texts ...string) string {
	a.T.Helper()
	pull := a.pull(number)
	var events []any
	for _, text := range texts {
		events = append(events, gogithub.IssueCommentEvent{
			Action: new("created"), Repo: pull.Base.Repo, Issue: &gogithub.Issue{Number: &number},
			Comment: &gogithub.IssueComment{Body: &text, User: pull.User},
		})
	}
	return a.send(number, "issue_comment", events...)
}

// send delivers webhooks, and waits for a reply to each.
func (a *atlantisServer) send(number int, kind string, events ...any) string {
	a.T.Helper()
	before := len(a.comments(number, false))
	for _, event := range events {
		a.webhook(kind, event)
	}
	testenv.Eventually(a.T, "Atlantis's reply", func() bool { return len(a.comments(number, false)) >= before+len(events) && a.idle() })
	var replies strings.Builder
	for _, c := range a.comments(number, false)[before:] {
		replies.WriteString(c.Body + "\n")
	}
	return replies.String()
}

// webhook returns the server's answer.
func (a *atlantisServer) webhook(kind string, event any) string {
	a.T.Helper()
	payload, err := json.Marshal(event)
	testenv.Must(a.T, err)
	sign := func(algorithm func() hash.Hash) []byte {
		mac := hmac.New(algorithm, []byte(atlantisSecret))
		mac.Write(payload)
		return mac.Sum(nil)
	}
	request, err := http.NewRequest(http.MethodPost, atlantisURL+"/events", bytes.NewReader(payload))
	testenv.Must(a.T, err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-GitHub-Event", kind)
	request.Header.Set("X-Hub-Signature", fmt.Sprintf("sha1=%x", sign(sha1.New)))
	request.Header.Set("X-Hub-Signature-256", fmt.Sprintf("sha256=%x", sign(sha256.New)))
	response, err := http.DefaultClient.Do(request)
	testenv.Must(a.T, err)
	defer response.Body.Close()
	var answer bytes.Buffer
	_, _ = answer.ReadFrom(response.Body)
	if response.StatusCode != http.StatusOK {
		a.T.Fatalf("Atlantis answered a webhook with %s: %s", response.Status, &answer)
	}
	return answer.String()
}

// comments returns tfwrap's comments on a pull request, or Atlantis's.
func (a *atlantisServer) comments(number int, tfwraps bool) []github.Comment {
	return slices.DeleteFunc(a.github.Comments(atlantisRepo, number), func(c github.Comment) bool { return comment.Marked(c.Body) != tfwraps })
}
