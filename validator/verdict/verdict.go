// Package verdict decides whether a picture is one that an honest GPU could have drawn from a shader.
package verdict

import (
	"image"
	"maps"
	"sync"
)

// The numbers of the rule. Differences are in steps of 1/255.
const (
	Tolerance  = 2
	looseRange = 16
	firstRuns  = 8
	broadRuns  = 32 // of every pixel in doubt; after these, a sample goes first
	maxRuns    = 256
	longRuns   = 2048
	tailPixels = 4
	sampleSize = 8
	fewPixels  = 256 // so few are all run anyway
)

// Oracle is the picture that is expected, and a way to learn how far each pixel may stray from it.
// It is safe for concurrent use, so that all targets share what it has learnt.
type Oracle struct {
	Picture *image.NRGBA
	Rerun   Rerun
	// Undefined, if not nil, reports the pixels of which HLSL promises nothing.
	Undefined func(image.Point) bool
	// Ties says that the code tests floats for equality. Noise seldom makes them equal, so it gets more runs.
	Ties bool

	mu    sync.Mutex
	loose Set
}

func (o *Oracle) undefined(p image.Point) bool { return o.Undefined != nil && o.Undefined(p) }

// Verdict counts the pixels that are off by more than the tolerance.
type Verdict struct {
	Explained   int       `json:"explained"`         // within the range of the noisy runs
	Loose       int       `json:"loose"`             // so sensitive that they can neither fail nor prove anything
	Unexplained int       `json:"unexplained"`       // any one of these fails
	Excused     int       `json:"excused,omitempty"` // past a limit of the driver
	Largest     int       `json:"largest"`           // the largest difference of any channel
	LooseAreas  bool      `json:"looseAreas,omitempty"`
	Worst       *Mismatch `json:"worst,omitempty"`

	LoosePixels       Set `json:"-"` // those that agree too
	UnexplainedPixels Set `json:"-"`
}

// PardonStrays is for a picture in which a hash is at work. That also flips single pixels too rarely for any run to show,
// so a few unexplained ones that lie apart count as loose.
func (v *Verdict) PardonStrays() { v.pardon(max(len(v.LoosePixels)/4, tailPixels)) }

// PardonTail does so for one in a hundred of the pixels that rounding has moved: of so many, some go further than any run.
func (v *Verdict) PardonTail() { v.pardon((v.Explained + v.Loose) / 100) }

// HasFewStrays reports whether there are unexplained pixels, but no more than a hash flips in any picture.
func (v *Verdict) HasFewStrays() bool { return v.Unexplained > 0 && v.Unexplained <= tailPixels }

func (v *Verdict) pardon(most int) {
	if v.Unexplained > 0 && v.Unexplained <= most && v.UnexplainedPixels.IsScattered() {
		maps.Copy(v.LoosePixels, v.UnexplainedPixels)
		v.Loose, v.Unexplained, v.UnexplainedPixels, v.Worst = v.Loose+v.Unexplained, 0, nil, nil
	}
}

// Mismatch is an unexplained pixel, from the top left.
type Mismatch struct {
	X    int      `json:"x"`
	Y    int      `json:"y"`
	Want [4]uint8 `json:"want"`
	Got  [4]uint8 `json:"got"`
}
