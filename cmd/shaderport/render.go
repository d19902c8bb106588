package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/gifs"
)

const gifSeconds = 2

func renderCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "render FILE -o OUT",
		Short: "Draw a shader with the reference, or on a target's runtime",
		Example: `  shaderport render BlackHole.shader --texture _MainTex=photo.png --set _Pull=0.8 -o out.png
  shaderport render BlackHole.shader --on kage -o out.png
  shaderport render Shockwave.shader --time 0 --frames 50 --fps 25 -o wave.gif
  shaderport render HeatHaze.shader --size 640x360 --frames 120 -o - | ffmpeg -f rawvideo -pix_fmt rgba -s 640x360 -r 30 -i - haze.mp4`,
		Args: cobra.ExactArgs(1),
	}
	path := command.Flags().StringP("out", "o", "", "write `OUT`: a .png, a .gif, or - for raw RGBA frames, top row first")
	languages := shaderport.ListTargets(shaderport.Targets, "or")
	on := command.Flags().String("on", "", "draw on this `TARGET` and not with the reference: "+languages)
	frames := command.Flags().Int("frames", 1, "draw `N` frames; a GIF has two seconds of them unless this is given")
	fps := command.Flags().Float64("fps", 30, "`F` frames to a second")
	precision := command.Flags().String("precision", "float", "give half and fixed the precision `float|half`, as desktops or as phones do")
	cobra.CheckErr(command.MarkFlagRequired("out"))
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		extension := strings.ToLower(filepath.Ext(*path))
		switch raw := *path == "-"; {
		case !raw && extension != ".png" && extension != ".gif":
			return fmt.Errorf("-o %s: expected a .png file, a .gif file or -", *path)
		case *on != "" && !slices.Contains(shaderport.Targets, target(*on)):
			return fmt.Errorf("--on %s: expected %s", *on, languages)
		case *precision != "float" && *precision != "half":
			return fmt.Errorf("--precision %s: expected float or half", *precision)
		case *frames < 1 || !(*fps > 0):
			return errors.New("--frames and --fps must be above zero")
		case extension == ".png" && *frames > 1:
			return errors.New("a .png holds one frame; write several to a .gif, or with -o -")
		case raw && !out.isText():
			return errors.New("standard output cannot take both the frames and JSON")
		}
		shader, err := flags.load(args[0], out)
		if err != nil {
			return err
		}
		if extension != "" && files.SetOf(append(shader.Files(), flags.pictureFiles()...)).Has(*path) {
			return fmt.Errorf("-o %s: it is one of the inputs, so it is not overwritten", *path)
		}
		renderer, err := shader.NewRenderer(target(*on))
		if err != nil {
			return err
		}
		defer renderer.Close()
		renderer.Half = *precision == "half"
		out.diagnostics(renderer.Warnings)
		if extension == ".gif" && !command.Flags().Changed("frames") {
			*frames = int(math.Ceil(gifSeconds * *fps))
		}
		frame := func(n int) (*image.NRGBA, error) { return renderer.Frame(command.Context(), float64(n) / *fps) }
		switch extension {
		case ".png":
			err = writePNG(*path, frame)
		case ".gif":
			err = writeGIF(*path, *frames, *fps, frame)
		default:
			err = writeRaw(out.stdout, *frames, frame)
		}
		if err != nil {
			return err
		}
		if out.isText() {
			return nil
		}
		return out.json(map[string]any{"outputs": []string{*path}, "diagnostics": append(append(diag.List{}, shader.Warnings...), renderer.Warnings...)})
	}
	return command
}

// frameFunc draws a frame, counted from 0.
type frameFunc = func(n int) (*image.NRGBA, error)

func writePNG(path string, frame frameFunc) error {
	picture, err := frame(0)
	if err != nil {
		return err
	}
	return files.WritePNG(path, picture)
}

func writeGIF(path string, frames int, fps float64, frame frameFunc) error {
	encoded, err := gifs.Encode(frames, fps, frame)
	if err != nil {
		return err
	}
	return files.Write(path, encoded)
}

// writeRaw holds one frame at a time.
func writeRaw(to io.Writer, frames int, frame frameFunc) error {
	for n := range frames {
		picture, err := frame(n)
		if err == nil {
			_, err = to.Write(picture.Pix)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
