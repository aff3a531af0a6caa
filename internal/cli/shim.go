package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfwrap/tfwrap/internal/prepare/shim"
)

func (a *app) shimCommand() *cobra.Command {
	var pins []string
	cmd := &cobra.Command{
		Use:   "shim DIR",
		Short: "Install tfwrap into DIR, with links named terraform or tofu",
		Long: `Copies tfwrap into DIR and links to it the name of each CLI on PATH, or both names if there is
none. With DIR first on PATH, Atlantis's default workflow runs through tfwrap.

Atlantis looks for a project's pinned version under a name such as terraform1.5.7. Each such name
on PATH gets a link too, and --pin adds one for a version that tfwrap is to install.`,
		Example: "  tfwrap shim /opt/tfwrap --pin terraform@1.5.7",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("shim needs one directory, as in: tfwrap shim /opt/tfwrap")
			}
			var asked []string
			for _, pin := range pins {
				name, err := shim.NameForPin(pin)
				if err != nil {
					return err
				}
				asked = append(asked, name)
			}
			dir := a.env.Abs(a.cwd, args[0])
			names := shim.Names(a.place().LocalRequest(a.cwd, ""), dir, asked)
			if err := shim.Install(self(), dir, names); err != nil {
				return err
			}
			fmt.Fprintf(a.stderr, "tfwrap: installed as %s. Put %s first on PATH.\n", strings.Join(names, ", "), dir)
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&pins, "pin", nil, "also stand in for `CLI[@VERSION]`, which tfwrap is to install; may be repeated")
	return cmd
}
