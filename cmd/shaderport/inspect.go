package main

import "github.com/spf13/cobra"

func inspectCommand(*output) *cobra.Command { return &cobra.Command{Use: "inspect FILE", Hidden: true} }
