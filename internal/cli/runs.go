package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tfwrap/tfwrap/internal/cli/bundle"
	"github.com/tfwrap/tfwrap/internal/cli/history"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/recovery"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

// runsInTable fills a terminal. JSON is for programs, and has every run unless it is told otherwise.
const runsInTable = 20

type runsFlags struct {
	json, bundle bool
	limit        int
}

func (a *app) runsCommand() *cobra.Command {
	var flags runsFlags
	cmd := &cobra.Command{
		Use:   "runs [ID [--bundle [DIR]]]",
		Short: "List past runs, or show one",
		Long: `Lists the runs in the journal, newest first, or shows one with its open items and findings. ID may
be any part of an ID that only one run has, or "last".

With --bundle it writes the run's redacted evidence, and a draft bug report if a provider crashed,
into DIR or else ./tfwrap-ID.`,
		Example:           "  tfwrap runs\n  tfwrap runs --json last\n  tfwrap runs last --bundle",
		Args:              func(_ *cobra.Command, args []string) error { return flags.check(args) },
		ValidArgsFunction: a.completeRunID,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return a.showRun(args, flags)
			}
			listing := history.Listing{Journal: a.journal(), Limit: flags.limit, Out: a.stdout, Notes: a.stderr}
			if !flags.json {
				return listing.Table()
			}
			if !cmd.Flags().Changed("limit") {
				listing.Limit = 0
			}
			return listing.JSON()
		},
	}
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the report, or an array of all the reports")
	cmd.Flags().BoolVar(&flags.bundle, "bundle", false, "write the run's evidence as files to hand on")
	cmd.Flags().IntVar(&flags.limit, "limit", runsInTable, "list the latest `N` runs; 0 lists all, as --json does by default")
	return cmd
}

func (f runsFlags) check(args []string) error {
	switch {
	case f.limit < 0:
		return fmt.Errorf("--limit is %d, and must be 0 or more", f.limit)
	case f.bundle && f.json:
		return errors.New("--bundle and --json do not go together: a bundle has the JSON in it")
	case f.bundle && len(args) == 0:
		return errors.New("--bundle needs a run, as in `tfwrap runs last --bundle`")
	case len(args) > 2 || len(args) == 2 && !f.bundle:
		return fmt.Errorf("runs shows one run at a time, and was also given %q", args[len(args)-1])
	}
	return nil
}

func (a *app) journal() *journal.Journal {
	home := a.place().Home
	return journal.Open(home.Journal(), home.Recovery())
}

func (a *app) showRun(args []string, flags runsFlags) error {
	entry, err := a.journal().Find(args[0])
	switch {
	case err != nil:
		return err
	case flags.json:
		return report.WriteJSON(a.stdout, history.NewDocument(entry))
	case !flags.bundle:
		return history.Describe(a.stdout, entry, recovery.Open(a.place().Home.Recovery()).Items, a.text(a.stdout))
	case entry.Status == journal.Running:
		return fmt.Errorf("run %s has not ended, so it has no evidence yet", entry.Report.ID)
	}
	dir := "tfwrap-" + entry.Report.ID
	if len(args) > 1 {
		dir = args[1]
	}
	files, err := bundle.Write(a.env.Abs(a.cwd, dir), entry.Report)
	if err != nil {
		return err
	}
	for _, file := range files {
		fmt.Fprintln(a.stdout, file)
	}
	fmt.Fprintln(a.stderr, "tfwrap: secrets are redacted, but names and account numbers are not: read the files before you share them")
	return nil
}

func (a *app) completeRunID(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	ids, _ := a.journal().IDs() // completion has nowhere to say what failed
	return append(ids[max(0, len(ids)-runsInTable):], "last"), cobra.ShellCompDirectiveNoFileComp
}
