package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/shaderport/shaderport"
)

// addJudgingFlags adds the flags that say what check judges, and in how many cases.
func addJudgingFlags(command *cobra.Command, options *shaderport.CheckOptions) {
	f := command.Flags()
	f.StringVar(&options.From, "from", "", "judge the files that convert wrote to `DIR`, as they are now, and not new translations")
	f.StringVar(&options.Export, "export", "", "write the input pictures of each case that can have a golden to `DIR`")
	addFormFlag(command, &options.As)
	f.Func("cases", "make up at most `N` cases for a shader, beside its keyword variants; 0 for none (default "+strconv.Itoa(shaderport.DefaultCases)+")", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > shaderport.MaxCases {
			return fmt.Errorf("expected a number from 0 to %d", shaderport.MaxCases)
		}
		if options.Cases = n; n == 0 {
			options.Cases = -1
		}
		return nil
	})
}
