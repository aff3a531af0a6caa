package github

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v60/github"
)

const (
	// mostPages is four times the 2,500 comments after which GitHub takes no more on a pull request.
	mostPages     = 100
	mostRedirects = 5
)

// Client makes single requests. Whoever calls it retries, since only they can tell whether a POST arrived.
type Client struct {
	settings Settings
	http     *http.Client
}

// New returns a client each of whose requests may take as long as timeout.
func New(settings Settings, transport http.RoundTripper, timeout time.Duration) *Client {
	// A renamed repository redirects within the API. go-github would send the token after any redirect.
	withinAPI := func(next *http.Request, via []*http.Request) error {
		if next.URL.Scheme != settings.API.Scheme || next.URL.Host != settings.API.Host ||
			next.Method != via[0].Method || len(via) > mostRedirects {
			return errRedirect
		}
		return nil
	}
	return &Client{settings, &http.Client{Transport: transport, Timeout: timeout, CheckRedirect: withinAPI}}
}

func (c *Client) as(token string) *gogithub.Client {
	api := gogithub.NewClient(c.http).WithAuthToken(token)
	api.BaseURL, api.UserAgent = c.settings.API, "tfwrap"
	return api
}

// Pull is a pull request, and the right to comment on it.
type Pull struct {
	client      *Client
	owner, repo string
	number      int
	// api speaks with the token. app speaks as the App itself, and is nil for any other credentials.
	api, app *gogithub.Client
}

// CheckPull returns an error unless repo is owner/name and number can be a pull request's. Both
// become part of a request's path, and number 0 would list the comments of the whole repository.
func CheckPull(repo string, number int) error {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_."
	valid := func(name string) bool {
		return strings.Trim(name, ".") != "" && strings.Trim(strings.ToLower(name), allowed) == ""
	}
	if owner, name, _ := strings.Cut(repo, "/"); !valid(owner) || !valid(name) || number < 1 {
		return fmt.Errorf("%.200q is not a pull request in the form owner/repo#123", fmt.Sprintf("%s#%d", repo, number))
	}
	return nil
}

// Pull reads the credentials, and for an App gets a token.
func (c *Client) Pull(ctx context.Context, repo string, number int) (*Pull, error) {
	if err := CheckPull(repo, number); err != nil {
		return nil, err
	}
	p := &Pull{client: c, number: number}
	p.owner, p.repo, _ = strings.Cut(repo, "/")
	var token string
	var err error
	if !c.settings.isApp() {
		token, err = c.settings.readToken()
	} else if token, err = c.settings.signJWT(); err == nil {
		p.app = c.as(token)
		token, err = p.installationToken(ctx)
	}
	if err != nil {
		return nil, err
	}
	p.api = c.as(token)
	return p, nil
}

// Comment is a comment on a pull request.
type Comment struct {
	ID           int64
	Author, Body string
}

func commentOf(c *gogithub.IssueComment) Comment {
	return Comment{c.GetID(), c.GetUser().GetLogin(), c.GetBody()}
}

// Comments returns the comments whose body is wanted, oldest first.
func (p *Pull) Comments(ctx context.Context, wanted func(body string) bool) ([]Comment, error) {
	var found []Comment
	options := &gogithub.IssueListCommentsOptions{ListOptions: gogithub.ListOptions{PerPage: 100}}
	for range mostPages {
		page, response, err := p.api.Issues.ListComments(ctx, p.owner, p.repo, p.number, options)
		if err != nil {
			return nil, fmt.Errorf("list comments: %w", classify(err))
		}
		for _, c := range page {
			if wanted(c.GetBody()) {
				found = append(found, commentOf(c))
			}
		}
		if options.Page = response.NextPage; options.Page == 0 {
			return found, nil
		}
	}
	return nil, fmt.Errorf("list comments: there are over %d pages", mostPages)
}

// Create posts a comment.
func (p *Pull) Create(ctx context.Context, body string) (Comment, error) {
	c, _, err := p.api.Issues.CreateComment(ctx, p.owner, p.repo, p.number, &gogithub.IssueComment{Body: &body})
	if err != nil {
		return Comment{}, fmt.Errorf("post the comment: %w", classify(err))
	}
	return commentOf(c), nil
}

// Edit replaces the body of a comment.
func (p *Pull) Edit(ctx context.Context, id int64, body string) error {
	if _, _, err := p.api.Issues.EditComment(ctx, p.owner, p.repo, id, &gogithub.IssueComment{Body: &body}); err != nil {
		return fmt.Errorf("edit the comment: %w", classify(err))
	}
	return nil
}

// Delete removes a comment.
func (p *Pull) Delete(ctx context.Context, id int64) error {
	if _, err := p.api.Issues.DeleteComment(ctx, p.owner, p.repo, id); err != nil {
		return fmt.Errorf("delete a duplicate comment: %w", classify(err))
	}
	return nil
}
