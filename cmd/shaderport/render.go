package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
)

func renderCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "render FILE -o OUT",
		Short: "Draw a shader with the reference, or on a target's runtime",
		Example: `  shaderport render BlackHole.shader --texture _MainTex=photo.png --set _Pull=0.8 -o out.png
  shaderport render BlackHole.shader --on kage -o out.png
  shaderport render HeatHaze.shader --size 640x360 --frames 120 -o - | ffmpeg -f rawvideo -pix_fmt rgba -s 640x360 -r 30 -i - haze.mp4`,
		Args: cobra.ExactArgs(1),
	}
	path := command.Flags().StringP("out", "o", "", "write `OUT`: a .png, or - for raw RGBA frames, top row first")
	on := command.Flags().String("on", "", "draw on this `TARGET` and not with the reference")
	frames := command.Flags().Int("frames", 1, "draw `N` raw frames")
	fps := command.Flags().Float64("fps", 30, "`F` frames to a second")
	precision := command.Flags().String("precision", "float", "give half and fixed the precision `float|half`, as desktops or as phones do")
	cobra.CheckErr(command.MarkFlagRequired("out"))
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		switch raw := *path == "-"; {
		case !raw && !strings.EqualFold(filepath.Ext(*path), ".png"):
			return fmt.Errorf("-o %s: expected a .png file or -", *path)
		case *precision != "float" && *precision != "half":
			return fmt.Errorf("--precision %s: expected float or half", *precision)
		case *frames < 1 || !(*fps > 0):
			return errors.New("--frames and --fps must be above zero")
		case !raw && *frames > 1:
			return errors.New("a .png holds one frame; write several with -o -")
		case raw && !out.isText():
			return errors.New("standard output cannot take both the frames and JSON")
		}
		shader, err := flags.load(args[0], out)
		if err != nil {
			return err
		}
		renderer, err := shader.NewRenderer(shaderport.Target(strings.ToLower(*on)))
		if err != nil {
			return err
		}
		defer renderer.Close()
		renderer.Half = *precision == "half"
		out.diagnostics(renderer.Warnings)
		for frame := range *frames {
			picture, err := renderer.Frame(command.Context(), float64(frame) / *fps)
			if err != nil {
				return err
			}
			if *path == "-" {
				_, err = out.stdout.Write(picture.Pix)
			} else {
				err = files.WritePNG(*path, picture)
			}
			if err != nil {
				return err
			}
		}
		if out.isText() {
			return nil
		}
		return out.json(map[string]any{"outputs": []string{*path}, "diagnostics": append(append(diag.List{}, shader.Warnings...), renderer.Warnings...)})
	}
	return command
}
