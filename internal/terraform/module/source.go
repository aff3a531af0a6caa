package module

import (
	"net/url"
	"path"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

func isLocal(source string) bool {
	source = strings.ReplaceAll(source, `\`, "/")
	return strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// UsesGit reports whether init runs git to fetch the module. A registry may send it to git too,
// but only the registry knows.
func (c Call) UsesGit() bool { return strings.HasPrefix(recordedSource(c.Source, false), "git::") }

// recordedSource returns a module source as init writes it to modules.json.
func recordedSource(source string, tofu bool) string {
	if isLocal(source) {
		clean := path.Clean(strings.ReplaceAll(source, `\`, "/"))
		if strings.HasPrefix(clean, "../") {
			return clean
		}
		return "./" + clean
	}
	if address, err := tfaddr.ParseModuleSource(source); err == nil {
		if first, _, _ := strings.Cut(source, "/"); tofu && !strings.Contains(first, ".") {
			address.Package.Host = terraform.TofuRegistry
		}
		return address.String()
	}
	return remoteSource(source)
}

// remoteSource takes a source apart as [getter::]address[//subdirectory][?query], and spells out
// an address that is a shorthand.
func remoteSource(source string) string {
	source, query, _ := strings.Cut(source, "?")
	getter := ""
	if name, rest, ok := strings.Cut(source, "::"); ok && !strings.ContainsAny(name, "/:[") {
		getter, source = name+"::", rest
	}
	scheme := ""
	if name, rest, ok := strings.Cut(source, "://"); ok {
		scheme, source = name+"://", rest
	}
	address, subdirectory, _ := strings.Cut(source, "//")
	if scheme == "" {
		short := expand(address)
		if getter == "" {
			getter = short.getter
		}
		address, subdirectory = short.url, path.Join(short.subdirectory, subdirectory)
		if values, err := url.ParseQuery(query); err == nil && strings.HasPrefix(address, "ssh://") {
			query = values.Encode()
		}
	}
	source = getter + scheme + address
	if subdirectory != "" {
		source += "//" + path.Clean(subdirectory)
	}
	if query != "" {
		source += "?" + query
	}
	return source
}

type expansion struct{ getter, url, subdirectory string }

func expand(address string) expansion {
	host, rest, _ := strings.Cut(address, "/")
	switch parts := strings.SplitN(rest, "/", 3); {
	case host == "":
		return expansion{url: "file://" + address}
	case host == "github.com" && len(parts) >= 2:
		repository := strings.TrimSuffix(parts[0]+"/"+parts[1], ".git")
		return expansion{"git::", https("github.com/" + repository + ".git"), path.Join(parts[2:]...)}
	case strings.HasPrefix(host, "git@") && strings.Contains(host, ":"):
		server, repository, _ := strings.Cut(address, ":")
		return expansion{getter: "git::", url: "ssh://" + server + "/" + escapePath(strings.TrimPrefix(repository, "/"))}
	case host == "bitbucket.org":
		return expansion{getter: "git::", url: https(strings.TrimSuffix(address, ".git") + ".git")}
	case strings.HasSuffix(host, "googleapis.com"):
		return expansion{getter: "gcs::", url: https("www.googleapis.com/storage/" + strings.Join(parts[1:], "/"))}
	case strings.HasSuffix(host, ".amazonaws.com"):
		// BUCKET.s3-REGION and BUCKET.s3.REGION have the bucket moved from the host to the path.
		if bucket, service, _ := strings.Cut(host, "."); strings.Count(host, ".") > 2 {
			address = service + "/" + bucket + "/" + rest
		}
		return expansion{getter: "s3::", url: https(address)}
	}
	return expansion{url: address}
}

// https returns an address as a URL, with what a path may not hold escaped.
func https(address string) string {
	parsed, err := url.Parse("https://" + address)
	if err != nil {
		return "https://" + address
	}
	return parsed.String()
}

func escapePath(text string) string { return (&url.URL{Path: text}).EscapedPath() }
