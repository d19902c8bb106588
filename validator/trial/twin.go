package trial

import (
	"context"
	"sync"

	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/twin"
	"github.com/shaderport/shaderport/validator/verdict"
)

// Twin is the trial of a pass whose gains are cut.
type Twin struct {
	*Trial
	Cut twin.Cut
	// deeper returns the next twin, or nil.
	deeper func() (*Twin, error)
}

// fewestLoose is how many loose pixels are worth a twin.
const fewestLoose = 4

// withoutHash returns the twin that cuts a hash, or nil. A hash whose stars are rare enough loosens no pixel in any run.
func (t *Trial) withoutHash(ctx context.Context) *Twin {
	for _, cut := range twin.Cuts(t.Pass, t.Magnitudes) {
		if !cut.Lowers(100) { // a hash that has no sine, on small numbers
			continue
		}
		if tamed, err := New(ctx, scene.Draw{Scene: t.Scene, Pass: cut.Tame(t.Pass)}, t.MaxWork); err == nil {
			return &Twin{tamed, cut, func() (*Twin, error) { return nil, nil }}
		}
	}
	return nil
}

// tame returns the twin that the lightest of some cuts makes.
func (t *Trial) tame(ctx context.Context, cuts []twin.Cut) (*Twin, error) {
	loose, err := t.Oracle.Loose(ctx)
	if err != nil || len(loose) < fewestLoose {
		return nil, err
	}
	areas, patches := loose.FillsAreas(), loose.Patches().List()
	var flat *Twin // one that the cut has left with little to show
	for i, cut := range cuts {
		// Loose pixels that fill no area are edges, unless a hash scatters them as stars.
		if !areas && !cut.IsHash() {
			continue
		}
		d := scene.Draw{Scene: t.Scene, Pass: cut.Tame(t.Pass)}
		noisy := reference.NewNoisy(d)
		// Most cuts fail where the original did, which a few patches show without a whole picture.
		if untamed, err := verdict.FillsLooseAreas(ctx, noisy.Run, patches); untamed || err != nil {
			continue
		}
		tamed, err := withNoise(ctx, d, t.MaxWork, noisy)
		if err != nil {
			continue
		}
		candidate := &Twin{tamed, cut, sync.OnceValues(func() (*Twin, error) { return t.tame(ctx, cuts[i+1:]) })}
		left, err := tamed.Oracle.Loose(ctx)
		switch calmed := loose.Outside(left); {
		case err != nil:
			return nil, err
		case !areas && (calmed < fewestLoose || left.Outside(loose) > calmed/2):
			return nil, nil
		case left.FillsAreas():
		case !areas || tamed.Evidence(left) == DrewVaried:
			return candidate, nil
		case flat == nil:
			flat = candidate
		}
	}
	return flat, ctx.Err()
}
