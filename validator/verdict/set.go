package verdict

import (
	"cmp"
	"image"
	"maps"
	"slices"
)

// Set is some pixels, which count from the top left.
type Set map[image.Point]bool

func (s Set) add(p image.Point) bool {
	s[p] = true
	return true
}

// List returns the pixels in rows.
func (s Set) List() []image.Point {
	return slices.SortedFunc(maps.Keys(s), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
}

// FillsAreas tells patches of pixels from the thin lines of them that edges leave.
func (s Set) FillsAreas() bool { return s.crowds(3, 30) }

// IsScattered reports whether the pixels form no line and no patch.
func (s Set) IsScattered() bool { return !s.crowds(2, 5) }

// crowds reports whether the square that reaches so far around one of the pixels holds that many.
func (s Set) crowds(reach, needed int) bool {
	for p := range s {
		count := 0
		for y := -reach; y <= reach; y++ {
			for x := -reach; x <= reach; x++ {
				if s[p.Add(image.Pt(x, y))] {
					count++
				}
			}
		}
		if count >= needed {
			return true
		}
	}
	return false
}
