package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/preview"
)

func previewCommand(out *output) *cobra.Command {
	command := &cobra.Command{
		Use:   "preview FILE",
		Short: "Tune a shader in the browser, and see each save at once",
		Example: `  shaderport preview BlackHole.shader
  shaderport preview BlackHole.shader --texture _MainTex=photo.png --port 8080`,
		Args: cobra.ExactArgs(1),
	}
	port := command.Flags().Uint16("port", 0, "listen on this `PORT` of 127.0.0.1 (default a free one)")
	flags := addShaderFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := requireFile(args[0]); err != nil {
			return err
		}
		p := preview.Preview{Path: args[0], Port: *port, Options: flags.options, Files: flags.pictureFiles()}
		p.Serving = func(url string) {
			if out.isText() {
				fmt.Fprintln(out.stdout, url)
			} else {
				_ = out.json(map[string]string{"url": url}) // the page is served whether or not anyone reads this
			}
		}
		p.Loaded = func(diagnostics diag.List) {
			status := "loaded"
			out.diagnostics(diagnostics)
			if diagnostics.Errors() > 0 {
				status = "error"
			}
			if out.isText() {
				fmt.Fprintf(out.stderr, "%-12s %s at %s\n", status, diag.Printable(p.Path), time.Now().Format(time.TimeOnly))
			}
		}
		return p.Run(command.Context())
	}
	return command
}
