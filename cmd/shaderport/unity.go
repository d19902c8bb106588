package main

import (
	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
)

func addUnityFlags(*cobra.Command) *shaderport.UnityOptions { return new(shaderport.UnityOptions) }
