package delivery

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/publish/forge/github"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/files"
)

// Target returns the pull request of a run in dir, as Atlantis, GitHub Actions or TFWRAP_PR names it.
// It is zero if none does.
func Target(env environ.Env, job *atlantis.Job, dir string) (report.PullRequest, error) {
	pull := cmp.Or(atlantisTarget(env, job, dir), actionsTarget(env))
	if named := strings.TrimSpace(env.Get("TFWRAP_PR")); pull.Number == 0 && named != "" {
		if pull = parsePull(named); github.CheckPull(pull.Repo, pull.Number) != nil {
			return report.PullRequest{}, fmt.Errorf("TFWRAP_PR is %.200q, which is neither owner/repo#123 nor a pull request's URL", named)
		}
	}
	if github.CheckPull(pull.Repo, pull.Number) != nil {
		return report.PullRequest{}, nil
	}
	if pull.Commit = cmp.Or(pull.Commit, env.Get("HEAD_COMMIT")); pull.Commit == "" {
		pull.Commit = headCommit(env, dir)
	}
	return pull, nil
}

// parsePull reads owner/repo#123 or https://host/owner/repo/pull/123.
func parsePull(text string) report.PullRequest {
	repo, number, _ := strings.Cut(text, "#")
	if address, err := url.Parse(text); err == nil && address.Host != "" {
		repo, number, _ = strings.Cut(strings.TrimPrefix(address.Path, "/"), "/pull/")
		number, _, _ = strings.Cut(number, "/")
	}
	n, _ := strconv.Atoi(strings.TrimSpace(number))
	return report.PullRequest{Repo: strings.TrimSpace(repo), Number: n, Host: github.Site(text)}
}

func atlantisTarget(env environ.Env, job *atlantis.Job, dir string) report.PullRequest {
	var pull report.PullRequest
	if number, err := strconv.Atoi(env.Get("PULL_NUM")); err == nil && env.Get("BASE_REPO_NAME") != "" {
		pull = report.PullRequest{Repo: env.Get("BASE_REPO_OWNER") + "/" + env.Get("BASE_REPO_NAME"), Number: number}
	} else if job != nil {
		pull = job.PullRequest // a shim is told no more than its directory
	}
	// Runs without a pull request have a negative number, and GitLab, Bitbucket and Gitea other paths.
	if page := env.Get("PULL_URL"); pull.Number < 1 || page != "" && !strings.Contains(page, "/pull/") {
		return report.PullRequest{}
	}
	// A server that has its host from a flag does not pass it on. The clone knows it, which keeps an
	// Enterprise Server's token from being tried on github.com.
	if pull.Host = github.AtlantisSite(env); pull.Host == "" {
		pull.Host = github.Site(git(env, dir, "config", "--local", "remote.origin.url"))
	}
	return pull
}

func actionsTarget(env environ.Env) report.PullRequest {
	repo := env.Get("GITHUB_REPOSITORY")
	if repo == "" {
		return report.PullRequest{}
	}
	var event struct {
		Pull struct {
			Number int
			Head   struct{ SHA string }
		} `json:"pull_request"`
		Issue struct {
			Number int
			Pull   *struct{} `json:"pull_request"`
		}
	}
	_ = files.ReadJSON(env.Get("GITHUB_EVENT_PATH"), &event) // GITHUB_REF may still say
	// GITHUB_SHA is of no use: it is a merge commit that the pull request's page does not show.
	pull := report.PullRequest{
		Repo: repo, Number: event.Pull.Number, Commit: event.Pull.Head.SHA,
		Host: github.Site(cmp.Or(env.Get("GITHUB_API_URL"), env.Get("GITHUB_SERVER_URL"))),
	}
	if event.Issue.Pull != nil {
		pull.Number = event.Issue.Number
	}
	if rest, ok := strings.CutPrefix(env.Get("GITHUB_REF"), "refs/pull/"); ok && pull.Number == 0 {
		number, _, _ := strings.Cut(rest, "/")
		pull.Number, _ = strconv.Atoi(number)
	}
	if pull.Number == 0 {
		return report.PullRequest{}
	}
	return pull
}

// headCommit returns what is checked out, or where Atlantis or GitHub has merged the pull request, its head.
func headCommit(env environ.Env, dir string) string {
	// The words are: commit HEAD PARENT... SUBJECT
	switch words := strings.Fields(git(env, dir, "rev-list", "-1", "--parents", "--format=%s", "HEAD", "--")); {
	case len(words) == 5 && words[4] == "atlantis-merge",
		len(words) == 8 && strings.Join(words[4:], " ") == "Merge "+words[3]+" into "+words[2]:
		return words[3]
	case len(words) == 6 && words[2] == "Merge" && words[4] == "into" && len(words[3]) == len(words[1]):
		return words[3] // a shallow clone has no parents
	case len(words) > 1:
		return words[1]
	default:
		return ""
	}
}

// git returns a command's output, or "" where there is no git or no repository.
func git(env environ.Env, dir string, args ...string) string {
	program, err := env.LookPath("git")
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, env.Without("TFWRAP_GITHUB_TOKEN"), time.Second
	output, _ := cmd.Output()
	return string(output)
}
