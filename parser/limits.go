package parser

import "github.com/shaderport/shaderport/diag"

// The limits that docs/limits.md states. Each pass also has its own, in preproc and lower.
const (
	maxFileSize = 8 << 20
	maxPasses   = 256
	maxWork     = 1 << 25 // in tokens that are read

	// What takes longer than reading a token counts as several.
	workOfParsing  = 6
	workOfLowering = 16
)

// spend counts the work on all the passes together.
func (c *compilation) spend(work int) {
	if c.work += work; c.work > maxWork {
		panic(c.files.New(diag.Limit, c.pass.Pos, "the passes up to this one take more work than reading %d tokens", maxWork).
			WithHint("take one pass at a time, with --pass"))
	}
}
