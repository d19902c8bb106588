package main

import "github.com/spf13/cobra"

func previewCommand(*output) *cobra.Command { return &cobra.Command{Use: "preview FILE", Hidden: true} }
