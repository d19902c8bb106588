package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
)

func convertCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "convert PATH... --to TARGETS -o DIR",
		Short: "Translate shaders, or every .shader file in a folder",
		Example: `  shaderport convert Assets/Shaders --to glsl,wgsl,kage -o out
  shaderport convert Assets/Shaders --to urp -o Converted
  shaderport convert Blur.shader --to glsl-es --pass Horizontal --keyword HIGH_QUALITY -o out
  shaderport convert Water.shader --to wgsl --variants all -o out
  //go:generate shaderport convert shaders --to kage -o .`,
		Args: cobra.MinimumNArgs(1),
	}
	to := command.Flags().StringSlice("to", nil, "the `TARGETS`: "+everyTarget)
	dir := command.Flags().StringP("out", "o", "", "write to `DIR`/<target>/")
	cobra.CheckErr(errors.Join(command.MarkFlagRequired("to"), command.MarkFlagRequired("out")))
	variants := command.Flags().String("variants", "one", fmt.Sprintf("write `one|all` of each pass's keyword variants, up to %d", shaderport.MaxVariants))
	goPackage := command.Flags().String("package", "", "put the Go files beside Kage in package `NAME` (default that of the folder's Go files, or its name)")
	unity := addUnityFlags(command)
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		options, err := flags.options()
		if err != nil {
			return err
		}
		if *variants != "one" && *variants != "all" {
			return fmt.Errorf("--variants %s: expected one or all; --keyword and --variant pick one", *variants)
		}
		bar := watch(out.stderr, paths, shaderport.Shard{})
		results, err := shaderport.Convert(command.Context(), paths, shaderport.ConvertOptions{
			Options: options, Targets: targets(*to), OutDir: *dir, Unity: *unity,
			AllVariants: *variants == "all", GoPackage: *goPackage, Progress: bar.counting(out.file),
		})
		bar.end()
		if err != nil {
			return err
		}
		return out.finish(results)
	}
	return command
}
