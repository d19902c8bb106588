package shaderport

import (
	"context"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/verdict"
)

func (j *judge) blame(ctx context.Context, t *trial, given *ir.Pass, edit *edited, worst *verdict.Mismatch) *Blame {
	if edit.isChanged() {
		return j.blameEdit(ctx, t, edit, worst)
	}
	return nil
}
