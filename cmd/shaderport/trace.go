package main

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport/diag"
)

func traceCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:     "trace FILE --pixel X,Y",
		Short:   "Give what the fragment function returns at one pixel",
		Example: "  shaderport trace BlackHole.shader --pixel 150,85 --time 2.5",
		Args:    cobra.ExactArgs(1),
	}
	pixel := command.Flags().IntSlice("pixel", nil, "the pixel `X,Y`, from the top left")
	cobra.CheckErr(command.MarkFlagRequired("pixel"))
	flags := addShaderFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(*pixel) != 2 {
			return fmt.Errorf("--pixel: expected X,Y")
		}
		shader, err := flags.load(args[0], out)
		if err != nil {
			return err
		}
		fragment, err := shader.Trace(image.Pt((*pixel)[0], (*pixel)[1]))
		if err != nil {
			return err
		}
		var color []number
		text := "discarded"
		if !fragment.Covered {
			text = "the mesh does not cover this pixel"
		} else if !fragment.Discarded {
			for _, c := range fragment.Color {
				color = append(color, number(c))
			}
			text = fmt.Sprint("color ", fragment.Color)
		}
		if out.isText() {
			_, err = fmt.Fprintln(out.stdout, text)
			return err
		}
		return out.json(map[string]any{"color": color, "covered": fragment.Covered, "steps": []any{}, "diagnostics": append(diag.List{}, shader.Warnings...)})
	}
	return command
}

// number is a float in JSON, which has no NaN and no infinities: those are strings.
type number float32

func (n number) MarshalJSON() ([]byte, error) {
	switch x := float64(n); {
	case math.IsNaN(x):
		return []byte(`"NaN"`), nil
	case math.IsInf(x, 1):
		return []byte(`"Infinity"`), nil
	case math.IsInf(x, -1):
		return []byte(`"-Infinity"`), nil
	}
	return strconv.AppendFloat(nil, float64(n), 'g', -1, 32), nil
}
