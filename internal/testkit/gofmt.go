package testkit

import (
	"fmt"
	"go/format"

	"github.com/aymanbagabas/go-udiff"
)

// RequireGofmt returns an error, with the difference, unless gofmt would leave the source as it is.
func RequireGofmt(source string) error {
	formatted, err := format.Source([]byte(source))
	if err != nil {
		return fmt.Errorf("gofmt cannot read this: %w\n%s", err, source)
	} else if string(formatted) != source {
		return fmt.Errorf("gofmt would change:\n%s", udiff.Unified("ours", "gofmt's", source, string(formatted)))
	}
	return nil
}
