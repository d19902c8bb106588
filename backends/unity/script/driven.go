package script

import (
	"fmt"
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
)

// drivable returns the fields that the names pick, and reports the names that pick none that fits.
func (s *script) drivable(flag string, settings []string, wanted string, fits func(*field) bool) (picked []*field) {
	var candidates []string
	for _, f := range s.Fields {
		if f.Setting != "" && fits(f) {
			candidates = append(candidates, f.Setting)
		}
	}
	for _, name := range settings {
		hint := diag.DidYouMean(name, slices.Values(candidates))
		if hint == "" && candidates != nil {
			hint = "try " + diag.Quote(candidates[0])
		} else if hint == "" {
			hint = "declare " + wanted + " in the shader, and read it there"
		}
		switch f := s.field(name); {
		case f == nil:
			s.report(diag.BadSetting, "%s names %s, and the shader has no such property or uniform for a script to set", flag, diag.Quote(name)).WithHint(hint)
		case !fits(f):
			s.report(diag.BadSetting, "%s needs %s, and %s is of type %s", flag, wanted, diag.Quote(name), f.Type).WithHint(hint)
		case !slices.Contains(picked, f):
			picked = append(picked, f)
		}
	}
	return picked
}

// addAnchors has the x and y of vectors follow Transforms.
func (s *script) addAnchors() {
	s.Followers = s.drivable("--anchor", s.Anchors, "a vector", func(f *field) bool {
		return f.Type == "Vector2" || f.Type == "Vector3" || f.Type == "Vector4"
	})
	owner := ""
	if s.URP && !s.Quad {
		owner = "anchors."
	}
	for _, f := range s.Followers {
		f.Anchor = s.members.take(f.Name + "Anchor")
		f.driven = fmt.Sprintf("Follow(view, %s%s, %s)", owner, f.Anchor, f.Name)
	}
}

// addPhases has floats run with time, and wrap at the ends of their range.
func (s *script) addPhases() {
	for _, f := range s.drivable("--phase", s.Phases, "a float", func(f *field) bool { return f.Type == floatKind.Type }) {
		start, period := 0.0, 2*math.Pi
		if f.limits != nil && f.limits[0] < f.limits[1] {
			start, period = f.limits[0], f.limits[1]-f.limits[0]
		}
		companion := func(suffix, meaning string, value float64) *field {
			return &field{kind: floatKind, Name: s.members.take(f.Name + suffix), numbers: []float64{value}, Attributes: []string{tooltip(meaning)}}
		}
		speed := companion("Speed", "What "+f.Setting+" gains each second", 1)
		length := companion("Period", "After how much "+f.Setting+" starts again. The shader should repeat itself there.", period)
		s.Fields = slices.Insert(s.Fields, slices.Index(s.Fields, f)+1, speed, length)
		f.driven = fmt.Sprintf("WrapTime(%s, %s, %s, %s)", f.Name, speed.Name, floatLiteral(start), length.Name)
	}
}

// InViewTest returns the condition that some anchor can be seen.
func (s *script) InViewTest() (test string) {
	for i, f := range s.Followers {
		if i > 0 {
			test += " || "
		}
		test += "InView(view, " + f.Anchor + ")"
	}
	return test
}

// HasKeywords reports whether any field switches a keyword.
func (s *script) HasKeywords() bool {
	return slices.ContainsFunc(s.Fields, func(f *field) bool { return f.Keywords != nil })
}

// HasSaved reports whether any field can be read back from a material.
func (s *script) HasSaved() bool {
	return slices.ContainsFunc(s.Fields, func(f *field) bool { return f.Saved })
}
