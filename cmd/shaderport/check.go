package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/report"
)

func checkCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Draw each translation on its real runtime, and judge it against the reference",
		Example: `  shaderport check Assets/Shaders
  shaderport check Assets/Shaders --to wgsl --goldens goldens --update
  shaderport check Assets/Shaders --shard 2/4 --format github --report report`,
		Args: cobra.MinimumNArgs(1),
	}
	var options shaderport.CheckOptions
	to := command.Flags().StringSlice("to", nil, "the `TARGETS`: "+everyTarget+" (default glsl,wgsl,kage)")
	command.Flags().StringVar(&options.Goldens, "goldens", "", "also judge against the pictures stored in `DIR`")
	command.Flags().BoolVar(&options.Update, "update", false, "write the goldens that are missing or no longer match")
	reportDir := command.Flags().String("report", "", "write `DIR`/index.html, a page with the pictures and the lines to blame")
	command.Flags().Var((*shardFlag)(&options.Shard), "shard", "take only part `I/N` of the files, counted from 1")
	addJudgingFlags(command, &options)
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		if options.Options, err = flags.options(); err != nil {
			return err
		}
		options.Targets = targets(*to)
		if options.KeepPictures = *reportDir != ""; options.KeepPictures {
			if _, err := report.Path(*reportDir); err != nil {
				return fmt.Errorf("--report: %w", err)
			}
		}
		bar := watch(out.stderr, paths, options.Shard)
		options.Progress = bar.counting(func(results []shaderport.Result) {
			for _, golden := range results[0].Outputs {
				out.wrote(golden)
			}
			out.file(results)
		})
		results, err := shaderport.Check(command.Context(), paths, options)
		bar.end()
		if err != nil {
			return err
		}
		// The results are printed even if the page cannot be saved.
		pageErr := out.page(*reportDir, report.Page{Results: results, Flags: givenShaderFlags(command), Shard: options.Shard})
		return cmp.Or(pageErr, out.finish(results))
	}
	return command
}
