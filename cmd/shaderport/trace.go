package main

import (
	"fmt"
	"image"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
)

func traceCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:     "trace FILE --pixel X,Y",
		Short:   "Give the value of every statement at one pixel",
		Example: "  shaderport trace BlackHole.shader --pixel 150,85 --time 2.5",
		Args:    cobra.ExactArgs(1),
	}
	pixel := command.Flags().IntSlice("pixel", nil, "the pixel `X,Y`, from the top left")
	cobra.CheckErr(command.MarkFlagRequired("pixel"))
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(*pixel) != 2 {
			return fmt.Errorf("--pixel: expected X,Y")
		}
		shader, err := flags.load(args[0], out)
		if err != nil {
			return err
		}
		fragment, err := shader.Trace(command.Context(), image.Pt((*pixel)[0], (*pixel)[1]))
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
		steps := []step{}
		for _, s := range fragment.Steps {
			steps = append(steps, newStep(s))
		}
		if out.isText() {
			printSteps(out.stdout, steps, fragment.Dropped)
			_, err = fmt.Fprintln(out.stdout, text)
			return err
		}
		return out.json(map[string]any{
			"color": color, "covered": fragment.Covered, "steps": steps, "droppedSteps": fragment.Dropped,
			"diagnostics": append(diag.List{}, shader.Warnings...),
		})
	}
	return command
}

// step is a statement's value, as it is printed.
type step struct {
	diag.Location
	Name  string `json:"name"`
	Type  string `json:"type"`
	Value []any  `json:"value"`
}

func newStep(s reference.Step) step {
	out := step{Location: s.Location, Name: s.Name, Type: s.Type.String()}
	for _, x := range s.Value {
		switch {
		case s.Type.IsNumeric() && s.Type.Scalar == ir.Bool:
			out.Value = append(out.Value, x != 0)
		case s.Type.IsNumeric() && s.Type.Scalar.IsInteger():
			out.Value = append(out.Value, int64(x))
		default:
			out.Value = append(out.Value, number(x))
		}
	}
	return out
}

func printSteps(to io.Writer, steps []step, dropped int) {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	for _, s := range steps {
		value := fmt.Sprint(s.Value)
		if len(s.Value) == 1 {
			value = fmt.Sprint(s.Value[0])
		}
		source := strings.Join(strings.Fields(diag.Printable(s.Source)), " ")
		fmt.Fprintf(table, "%s:%d\t%s = %s\t%s\n", diag.Printable(filepath.Base(s.File)), s.Line, s.Name, value, source)
	}
	table.Flush()
	if dropped > 0 {
		fmt.Fprintf(to, "and %d more steps\n", dropped)
	}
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
