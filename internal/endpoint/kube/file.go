package kube

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// kubeconfig is the part of the file that matters here. client-go's own reader would bring in most
// of Kubernetes's API, and slow the start of every run.
type kubeconfig struct {
	Current  string `yaml:"current-context"`
	Contexts []struct {
		Name    string
		Context contextEntry
	}
	Clusters []struct {
		Name    string
		Cluster cluster
	}
	Users []struct {
		Name string
		User user
	}
}

type contextEntry struct{ Cluster, User string }

type cluster struct {
	Server     string
	CAFile     string `yaml:"certificate-authority"`
	CAData     string `yaml:"certificate-authority-data"`
	Insecure   bool   `yaml:"insecure-skip-tls-verify"`
	ServerName string `yaml:"tls-server-name"`
	Proxy      string `yaml:"proxy-url"`

	file string
}

type user struct {
	Token           string
	TokenFile       string `yaml:"tokenFile"`
	Username        string
	Certificate     string `yaml:"client-certificate"`
	CertificateData string `yaml:"client-certificate-data"`
	Exec            struct {
		APIVersion string `yaml:"apiVersion"`
		Command    string
		Args       []string
		Env        []struct{ Name, Value string }
	}

	file, name string
}

// merged is several files as one. The first to define a name wins.
type merged struct {
	current  string
	contexts map[string]contextEntry
	clusters map[string]cluster
	users    map[string]user
}

func newMerged() *merged {
	return &merged{contexts: map[string]contextEntry{}, clusters: map[string]cluster{}, users: map[string]user{}}
}

func (m *merged) add(path string) error {
	file, err := read(path)
	if err != nil {
		return err
	}
	m.current = cmp.Or(m.current, file.Current)
	for _, entry := range file.Contexts {
		putFirst(m.contexts, entry.Name, entry.Context)
	}
	for _, entry := range file.Clusters {
		entry.Cluster.file = path
		putFirst(m.clusters, entry.Name, entry.Cluster)
	}
	for _, entry := range file.Users {
		entry.User.file, entry.User.name = path, entry.Name
		putFirst(m.users, entry.Name, entry.User)
	}
	return nil
}

func putFirst[T any](named map[string]T, name string, value T) {
	if _, taken := named[name]; !taken {
		named[name] = value
	}
}

// anyExecUser is for a context that is not known, so that a tool can still be supplied.
func (m *merged) anyExecUser() user {
	for _, name := range slices.Sorted(maps.Keys(m.users)) {
		if m.users[name].Exec.Command != "" {
			return m.users[name]
		}
	}
	return user{}
}

// unusable is why client-go would refuse a file too. It goes on from "which ".
type unusable string

func (u unusable) Error() string { return string(u) }

func read(path string) (file kubeconfig, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return file, unusable("is a directory")
	}
	text, err := module.ReadFile(path)
	if errors.Is(err, fs.ErrPermission) {
		return file, unusable("this user may not read")
	}
	if err != nil {
		return file, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		var line int // the rest of the error may quote the file, which holds credentials
		if _, scanErr := fmt.Sscanf(err.Error(), "yaml: line %d:", &line); scanErr == nil {
			return file, unusable(fmt.Sprintf("is not YAML at line %d", line))
		}
		return file, unusable("is not YAML")
	}
	if len(document.Content) == 0 || document.Content[0].ShortTag() == "!!null" {
		return file, nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return file, unusable("holds no settings; it may still be in base64")
	}
	keepLastKeys(root)
	return file, root.Decode(&file)
}

// keepLastKeys settles a repeated key as client-go does. Files joined with cat have them.
func keepLastKeys(mapping *yaml.Node) {
	var kept []*yaml.Node
	seen := map[string]bool{}
	for i := len(mapping.Content) - 2; i >= 0; i -= 2 {
		switch key := mapping.Content[i].Value; key {
		case "current-context", "contexts", "clusters", "users":
			if !seen[key] {
				kept, seen[key] = append(kept, mapping.Content[i:i+2]...), true
			}
		}
	}
	mapping.Content = kept
}

// authority returns the cluster's CA in PEM, or "" if it has none.
func (c cluster) authority() (pem string, known bool) {
	var text []byte
	var err error
	switch {
	case c.CAData != "":
		text, err = base64.StdEncoding.DecodeString(c.CAData)
	case c.CAFile != "":
		text, err = module.ReadFile(beside(c.file, c.CAFile))
	}
	return string(text), err == nil
}

func (u user) hasCredentials() bool {
	return cmp.Or(u.Token, u.TokenFile, u.Username, u.Certificate, u.CertificateData) != ""
}

func (u user) exec() *Exec {
	if u.Exec.Command == "" {
		return nil
	}
	e := &Exec{
		APIVersion: u.Exec.APIVersion, Command: u.Exec.Command, Args: u.Exec.Args,
		Kubeconfig: u.file, User: u.name, Certain: true,
	}
	if strings.Contains(e.Command, "/") {
		e.Command = beside(u.file, e.Command)
	}
	for _, variable := range u.Exec.Env {
		e.Env = append(e.Env, variable.Name+"="+variable.Value)
	}
	return e
}

// beside resolves a path that is written in a kubeconfig.
func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
