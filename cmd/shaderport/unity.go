package main

import (
	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/parser"
)

// addUnityFlags adds those that shape a variant for URP or Built-in, and its scripts.
func addUnityFlags(command *cobra.Command) *shaderport.UnityOptions {
	o, f := new(shaderport.UnityOptions), command.Flags()
	addFormFlag(command, &o.As)
	f.StringArrayVar(&o.Anchors, "anchor", nil, "have a Transform's place in the view drive the property `NAME`")
	f.StringArrayVar(&o.Phases, "phase", nil, "have the script feed the uniform `NAME` with time that wraps around")
	f.StringSliceVar(&o.Order, "order", nil, "have the script draw these `PASSES` in turn, by number or name (default the scene's chain)")
	return o
}

func addFormFlag(command *cobra.Command, form *parser.Geometry) {
	command.Flags().StringVar((*string)(form), "as", "", "make a Unity variant `fullscreen|quad` (default the form that the shader has)")
}
