// Package cliconfig reads the user's CLI configuration (.terraformrc, .tofurc, *.tfrc) as the CLI would:
// where providers come from, and with which credentials. It never writes one.
package cliconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	svchost "github.com/hashicorp/terraform-svchost"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// maxBytes is room for thousands of credentials.
const maxBytes = 4 << 20

// Config is all of the user's files, merged.
type Config struct {
	places places
	// installation is nil if no file has a provider_installation block.
	installation *installation
	tokens       map[svchost.Hostname]string
	services     map[svchost.Hostname]map[string]string
	helpers      map[string][]string
	cache        PluginCache
}

// PluginCache is the directory in which the CLI keeps providers for all projects.
type PluginCache struct {
	// Dir is "" if there is none. It may be relative to the directory that the CLI works in.
	Dir string
	// MayBreakLockFile lets the CLI take a cached package that the lock file does not vouch for.
	MayBreakLockFile bool
}

// The variables that set the plugin cache, over what the files say.
const (
	PluginCacheVariable = "TF_PLUGIN_CACHE_DIR"
	MayBreakVariable    = "TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE"
)

// Load reads the files that the named CLI, "terraform" or "tofu", would read if started in cwd.
// An error means that the CLI would complain too, or that tfwrap cannot tell what it would do.
func Load(env environ.Env, cwd, cliName string) (*Config, error) {
	c := &Config{
		places:   locate(env, cwd, cliName),
		tokens:   map[svchost.Hostname]string{},
		services: map[svchost.Hostname]map[string]string{},
		helpers:  map[string][]string{},
		cache:    PluginCache{env.Get(PluginCacheVariable), env.Get(MayBreakVariable) != "" && env.Get(MayBreakVariable) != "0"},
	}
	for _, path := range c.places.files() {
		if err := c.read(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("read the CLI configuration %s: %w", path, err)
		}
	}
	return c, nil
}

// DevOverrides returns the providers of the dev_overrides block, as host/namespace/type.
func (c *Config) DevOverrides() []string {
	if c.installation == nil {
		return nil
	}
	return c.installation.devOverrides
}

// PluginCache returns the settings of the plugin cache.
func (c *Config) PluginCache() PluginCache { return c.cache }

// Services returns the URLs, by service name, that a host block gives in place of discovery.
func (c *Config) Services(host svchost.Hostname) (map[string]string, bool) {
	services, ok := c.services[host]
	return services, ok
}

// read parses HCL 1, whose library panics on some malformed files.
func (c *Config) read(path string) (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("it is malformed: %v", problem)
		}
	}()
	src, err := text.ReadBytes(path, maxBytes) // not decoded, since the CLI does not decode it
	if err != nil {
		return err
	}
	file, err := hcl.ParseBytes(src)
	if err != nil {
		return err
	}
	if err := c.decodeHosts(file); err != nil {
		return err
	}
	if err := c.decodeCache(file); err != nil {
		return err
	}
	for _, block := range file.Node.(*ast.ObjectList).Items {
		if keyOf(block) != "provider_installation" {
			continue
		}
		if c.installation != nil {
			return fmt.Errorf("line %d: there is a provider_installation block already", block.Pos().Line)
		}
		if c.installation, err = decodeInstallation(block, c.places.defaultRegistry()); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) decodeCache(file *ast.File) error {
	var decoded struct {
		Dir      string `hcl:"plugin_cache_dir"`
		MayBreak bool   `hcl:"plugin_cache_may_break_dependency_lock_file"`
	}
	err := hcl.DecodeObject(&decoded, file)
	c.cache = PluginCache{cmp.Or(c.cache.Dir, os.Expand(decoded.Dir, c.places.env.Get)), c.cache.MayBreakLockFile || decoded.MayBreak}
	return err
}

func (c *Config) decodeHosts(file *ast.File) error {
	// Only the strings among these values matter here, but the CLI accepts any.
	var decoded struct {
		Credentials map[string]map[string]any `hcl:"credentials"`
		Hosts       map[string]*struct {
			Services map[string]any `hcl:"services"`
		} `hcl:"host"`
		Helpers map[string]*struct {
			Args []string `hcl:"args"`
		} `hcl:"credentials_helper"`
	}
	if err := hcl.DecodeObject(&decoded, file); err != nil {
		return err
	}
	for name, credentials := range decoded.Credentials {
		host, err := svchost.ForComparison(name)
		if err != nil {
			return fmt.Errorf("credentials %q: %w", name, err)
		}
		c.tokens[host], _ = credentials["token"].(string)
	}
	for name, block := range decoded.Hosts {
		host, err := svchost.ForComparison(name)
		if err != nil {
			return fmt.Errorf("host %q: %w", name, err)
		}
		c.services[host] = map[string]string{}
		for service, value := range block.Services {
			c.services[host][service], _ = value.(string)
		}
	}
	for name, helper := range decoded.Helpers {
		c.helpers[name] = helper.Args
	}
	if len(c.helpers) > 1 {
		return errors.New("there is more than one credentials_helper block")
	}
	return nil
}

func keyOf(item *ast.ObjectItem) string {
	key, _ := item.Keys[0].Token.Value().(string)
	return key
}
