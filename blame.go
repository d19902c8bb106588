package shaderport

import (
	"context"
	"image"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/blame"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

// blame finds the line behind a pixel that failed. It returns nil if it cannot: the failure stands without it.
func (p *gpuPort) blame(ctx context.Context, t *trial.Trial, given *ir.Pass, worst *verdict.Mismatch) *Blame {
	finding, _ := blame.Find(ctx, blame.Case{
		Draw: t.Draw, Pixel: image.Pt(worst.X, worst.Y), Spoil: func(*ir.Pass) *ir.Pass { return given },
		OnTarget: func(ctx context.Context, d scene.Draw) (*image.NRGBA, error) {
			translation, err := p.translate(d.Shader, d.Pass)
			if err != nil {
				return nil, err
			}
			return p.hearing.workers.Render(ctx, gpu.Job{Draw: d, Translation: translation})
		},
	})
	if finding == nil {
		return nil
	}
	return &Blame{Location: t.Shader.Files.Locate(finding.Pos), Name: finding.Name, Reference: finding.Reference, Target: finding.Target}
}
