package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
)

func doctorCommand(out *output) *cobra.Command {
	return &cobra.Command{
		Use:     "doctor",
		Short:   "Say which runtimes are found, which are missing, and how to install those",
		Example: "  shaderport doctor\n  shaderport doctor --format json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			findings := shaderport.Doctor(command.Context())
			if out.isText() {
				printFindings(out.stdout, findings)
			} else if err := out.json(map[string]any{"runtimes": findings}); err != nil {
				return err
			}
			if slices.ContainsFunc(findings, func(f shaderport.Finding) bool { return !f.Found }) {
				return exitStatus(cannotRun)
			}
			return nil
		},
	}
}

func printFindings(to io.Writer, findings []shaderport.Finding) {
	for _, f := range findings {
		if f.Found {
			fmt.Fprintf(to, "found    %-8s %s\n", f.Name, f.Detail)
		} else {
			fmt.Fprintf(to, "missing  %-8s %s\n%18s%s\n", f.Name, f.Detail, "", f.Install)
		}
	}
}
