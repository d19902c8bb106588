package main

import (
	"fmt"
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
			if !out.isText() {
				if err := out.json(map[string]any{"runtimes": findings}); err != nil {
					return err
				}
			}
			for _, f := range findings {
				if out.isText() && f.Found {
					fmt.Fprintf(out.stdout, "found    %-8s %s\n", f.Name, f.Detail)
				} else if out.isText() {
					fmt.Fprintf(out.stdout, "missing  %-8s %s\n%18s%s\n", f.Name, f.Detail, "", f.Install)
				}
			}
			if slices.ContainsFunc(findings, func(f shaderport.Finding) bool { return !f.Found }) {
				return exitStatus(cannotRun)
			}
			return nil
		},
	}
}
