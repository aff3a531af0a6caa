// Package toolneeds finds the programs that a run will execute, says which of them cannot run, and
// supplies those that are built in.
package toolneeds

import (
	"fmt"
	"slices"

	"github.com/tfwrap/tfwrap/internal/endpoint/kube"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// Need is a program that a run may execute. Its texts have a module.Gap for what is not known.
type Need struct {
	// Command is a name to be found on PATH, or a path from Dir.
	Command, Dir string
	Args         []string
	// Env holds what is added to the run's environment.
	Env environ.Env
	// Where says who runs it, and where that is written.
	Where string
	// Address is the resource or data source that runs it, if any.
	Address string
	// Certain is false if the run may well pass without it. Such a tool is supplied, but never missed.
	Certain bool
	// Plugin says that it is a Kubernetes credential plugin.
	Plugin bool

	// viaShell says that a shell starts it, which takes a text file without #! for a script.
	viaShell bool
}

// Find returns the programs that the configuration in dir executes.
func Find(module *module.Module, env environ.Env, dir string) []Need {
	needs := OfProviders(module.ProviderBlocks(), env, dir)
	needs = append(needs, ofBackend(module.Backend, env, dir)...)
	for _, source := range module.DataSources("external") {
		needs = append(needs, ofResource(source, dir).run(source.Config.Get("program").Sketches())...)
	}
	for _, provisioner := range module.Provisioners("local-exec") {
		needs = append(needs, ofProvisioner(provisioner, dir)...)
	}
	for _, call := range module.Calls {
		if call.UsesGit() && !call.Installed {
			needs = append(needs, Need{Command: "git", Where: "init, for module " + call.Key + " at " + call.Place, Certain: true})
		}
	}
	return needs
}

// OfProviders returns the programs that these provider configurations execute.
func OfProviders(providers []module.Block, env environ.Env, dir string) []Need {
	var needs []Need
	for _, provider := range providers {
		base := Need{Dir: dir, Where: provider.String(), Certain: provider.Active}
		if provider.Provider == "aws" {
			needs = append(needs, base.credentialProcess(providerChain(provider.Config, env, dir))...)
		} else if exec := kube.Resolve(provider, env, dir).Exec; exec != nil {
			needs = append(needs, base.plugin(exec, env)...)
		}
	}
	return needs
}

func (n Need) plugin(exec *kube.Exec, env environ.Env) []Need {
	n.Certain, n.Env, n.Plugin = n.Certain && exec.Certain, exec.Env, true
	if exec.Kubeconfig != "" {
		n.Where = fmt.Sprintf("user %q of %s, for %s", exec.User, exec.Kubeconfig, n.Where)
	}
	needs := n.run(slices.Concat([]string{exec.Command}, exec.Args))
	if chain, ok := needs[0].tokenChain(env); ok {
		n.Plugin = false
		needs = append(needs, n.credentialProcess(chain)...)
	}
	return needs
}

func ofResource(block module.Block, dir string) Need {
	return Need{
		Dir:   args.Resolve(dir, block.Config.Get("working_dir").Sketch()),
		Where: block.String(), Address: block.Address, Certain: block.Active,
	}
}

func ofProvisioner(block module.Block, dir string) []Need {
	n := ofResource(block, dir)
	n.Where, n.Env = "a provisioner of "+n.Where, block.Config.Get("environment").Environment()
	n.Certain = n.Certain && block.Config.Get("on_failure").String() != "continue"
	command := block.Config.Get("command").Sketch()
	if interpreter := block.Config.Get("interpreter").Sketches(); len(interpreter) > 0 {
		return n.run(append(interpreter, command))
	}
	return n.script(command)
}

// run returns the need for a program and, if that is a shell or env, for what it starts.
func (n Need) run(argv []string) []Need {
	if len(argv) == 0 || argv[0] == "" {
		return nil
	}
	n.Command, n.Args = argv[0], argv[1:]
	inner := n
	inner.Plugin = false
	if script, ok := shellScript(argv); ok {
		return append([]Need{n}, inner.script(script)...)
	}
	if n.Command == "env" || n.Command == "/usr/bin/env" {
		return append([]Need{n}, inner.words(n.Args)...)
	}
	return []Need{n}
}
