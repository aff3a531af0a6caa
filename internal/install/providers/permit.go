package providers

import (
	"errors"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// permit applies the operator's policy. An entry without a version is judged by its name.
func (s *session) permit(locked lockfile.Provider) error {
	return config.Refusal(s.Policy.MayUseProvider(locked.Source, locked.Version))
}

// permitAll applies the policy to what is locked. If a CLI that is too new may have locked more than
// tfwrap can read, it applies it to what is installed.
func (s *session) permitAll(locks *lockfile.File) error {
	usable := locks.Providers
	if len(usable) == 0 && s.CLI.Version != nil && s.CLI.TooNew() {
		usable = datadir.Present(s.DataDir)
	}
	for _, locked := range usable {
		if err := s.permit(locked); err != nil {
			return err
		}
	}
	return nil
}

// permitStateStore covers the one provider that init itself starts, so that the policy cannot wait for
// the CLI's choice: if there are rules for providers, that choice must be in the lock file already.
func (s *session) permitStateStore(locks *lockfile.File) error {
	if rules := s.Policy.Providers; rules.Allow == nil && len(rules.Deny) == 0 {
		return nil
	}
	provider := s.loadModule().StateStore
	if provider == nil {
		return nil
	}
	if locked, ok := locks.Find(provider.Address(s.CLI.DefaultRegistry())); ok && !s.Inv.Bool("upgrade") {
		return s.permit(locked)
	}
	return &report.Failure{
		Cause: report.PolicyDenied,
		Err:   errors.New("init would start the provider of the state_store block before policy.providers could be applied to its version"),
		Fix:   "Commit a " + lockfile.Name + " that has that provider, and run init without -upgrade.",
	}
}
