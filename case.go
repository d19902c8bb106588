package shaderport

import (
	"image"

	"github.com/shaderport/shaderport/validator/cases"
	"github.com/shaderport/shaderport/validator/trial"
	"github.com/shaderport/shaderport/validator/verdict"
)

// Case is the verdict on one picture.
type Case struct {
	Pass int    `json:"pass"`
	Step string `json:"step,omitempty"` // of a chain
	Name string `json:"name"`
	// Language is the one that drew a case of the web target, which has two.
	Language Target   `json:"language,omitempty"`
	Flags    []string `json:"flags,omitempty"` // what render and trace need, beyond the check's own flags, to draw it again
	verdict.Verdict
	Tamed    bool      `json:"tamed,omitempty"` // its loose areas were proven by a twin
	Blame    *Blame    `json:"blame,omitempty"`
	Pictures *Pictures `json:"-"`
}

// Blame is the first statement whose value on the GPU leaves the reference's range.
type Blame = trial.Blame

// Pictures are what a verdict was made from. The pixels count from the top left.
type Pictures struct {
	Reference, Target  *image.NRGBA
	Loose, Unexplained []image.Point
}

// Coverage counts the author's statements, in every variant that was drawn.
type Coverage = cases.Coverage
