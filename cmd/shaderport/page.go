package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shaderport/shaderport/report"
)

// page saves the HTML report, if a folder was named for it.
func (o *output) page(dir string, page report.Page) error {
	if dir == "" {
		return nil
	}
	path, err := page.Save(dir)
	if err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	o.wrote(path)
	return nil
}

// givenShaderFlags repeats the source and scene flags that a command was given.
func givenShaderFlags(command *cobra.Command) (words []string) {
	shared := new(cobra.Command)
	addShaderFlags(shared)
	command.Flags().Visit(func(flag *pflag.Flag) {
		if shared.Flags().Lookup(flag.Name) == nil {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			words = append(words, "--"+flag.Name+"="+value)
		}
	})
	return words
}
