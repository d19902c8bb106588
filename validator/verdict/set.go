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

// Outside counts the pixels that another set lacks.
func (s Set) Outside(other Set) (count int) {
	for p := range s {
		if !other[p] {
			count++
		}
	}
	return count
}

// around counts the pixels in the square that reaches so far from a pixel.
func (s Set) around(p image.Point, reach int) (count int) {
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if s[p.Add(image.Pt(x, y))] {
				count++
			}
		}
	}
	return count
}

// surrounds reports whether the set has over half of a pixel's neighbours in a picture.
func (s Set) surrounds(p image.Point, picture image.Rectangle) bool {
	near := image.Rect(p.X-2, p.Y-2, p.X+3, p.Y+3).Intersect(picture)
	return 2*s.around(p, 2) > near.Dx()*near.Dy()
}

// FillsAreas tells patches of pixels from the thin lines of them that edges leave.
func (s Set) FillsAreas() bool { return s.crowds(areaReach, areaPixels) }

// An area has so many of the pixels in a square.
const (
	areaReach  = 3
	areaPixels = 30
)

// Patches returns the set's pixels in a few squares, where it is dense.
func (s Set) Patches() Set {
	const squares = 4
	patches, list := Set{}, s.List()
	for part := range slices.Chunk(list, len(list)/squares+1) {
		i := slices.IndexFunc(part, func(p image.Point) bool { return s.around(p, areaReach+1) >= 2*areaPixels })
		for n := 0; i >= 0 && n < len(list); n++ {
			if off := list[n].Sub(part[i]); max(off.X, -off.X, off.Y, -off.Y) <= areaReach+1 {
				patches[list[n]] = true
			}
		}
	}
	return patches
}

// IsScattered reports whether the pixels form no line and no patch.
func (s Set) IsScattered() bool { return !s.crowds(2, 5) }

func (s Set) crowds(reach, needed int) bool {
	for p := range s {
		if s.around(p, reach) >= needed {
			return true
		}
	}
	return false
}
