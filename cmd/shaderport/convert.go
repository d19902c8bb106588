package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
)

func convertCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "convert PATH... --to TARGETS -o DIR",
		Short: "Translate shaders, or every .shader file in a folder",
		Example: `  shaderport convert Assets/Shaders --to glsl,wgsl,kage -o out
  shaderport convert Blur.shader --to glsl-es --pass Horizontal --keyword HIGH_QUALITY -o out`,
		Args: cobra.MinimumNArgs(1),
	}
	to := command.Flags().StringSlice("to", nil, "the `TARGETS`: any of glsl, glsl-es, wgsl, kage, urp, builtin and web")
	dir := command.Flags().StringP("out", "o", "", "write to `DIR`/<target>/")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("to"), command.MarkFlagRequired("out")))
	unity := addUnityFlags(command)
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		options, err := flags.options()
		if err != nil {
			return err
		}
		bar := watch(out.stderr, paths, shaderport.Shard{})
		results, err := shaderport.Convert(command.Context(), paths, shaderport.ConvertOptions{Options: options, Targets: targets(*to), OutDir: *dir, Unity: *unity, Progress: bar.counting(out.file)})
		if bar.end(); err != nil {
			return err
		}
		return out.finish(results)
	}
	return command
}
