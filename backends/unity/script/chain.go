package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// chain is how a full-screen effect is drawn.
type chain struct {
	Draws     []draw
	Targets   []size     // of the render textures between the source and the destination
	Materials []material // for the steps that differ from the fields
	Order     string     // the type of the order that the user fills in; "" if it is known
	Screen    []binding  // the uniforms that hold the target's size, where Unity does not see to that
	BlitSize  string     // the id of one more, which goes with each draw
	source    *picture
}

// draw is one pass over a target, or a plain copy.
type draw struct {
	Copy     bool
	Pass     string
	Material string
	From, To *picture
	Inputs   []binding
	Clear    bool
}

// binding gives a picture to a texture.
type binding struct {
	ID, SizeID string // the second is for its _TexelSize, if that is read
	Setting    string
	Picture    *picture
}

// material serves one step, since a command buffer reads a material when it runs and not when it is recorded.
type material struct {
	Name   string
	Fields []*field
}

// picture is a render texture's contents.
type picture struct {
	name string // in C#; a temporary one has none until it is given a target
	size
	lastUse int
}

func (p *picture) String() string { return p.name }

type size struct {
	width, height int
	scale         float64
}

var fullSize = size{scale: 1}

// Of returns the width and the height, as arguments, given a variable with the screen's.
func (z size) Of(screen string) string {
	side := func(pixels int, member string) string {
		if pixels > 0 {
			return strconv.Itoa(pixels)
		} else if z.scale == 1 {
			return screen + member
		}
		return fmt.Sprintf("(int)(%s%s * %s)", screen, member, strconv.FormatFloat(z.scale, 'f', -1, 64))
	}
	return side(z.width, ".width") + ", " + side(z.height, ".height")
}

const sourceName = "source"

// alwaysBound reports whether the steps bind a texture wherever it is read, which leaves a field nothing to do.
func (s *script) alwaysBound(read *setting) bool {
	return !s.Quad && slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Inputs[read.name] != "" }) &&
		!slices.ContainsFunc(s.Steps, func(step Step) bool { return slices.Contains(read.passes, step.Pass) && step.Inputs[read.name] == "" })
}

// shows reports whether what lies under a pass can show. A property that no code reads may be part of its blend.
func (s *script) shows(p *pass) bool {
	return p.shows || slices.ContainsFunc(s.Fields, func(f *field) bool {
		return f.Saved && f.size == 1 && f.Keywords == nil && f.limits == nil && s.reads.byName[f.Setting] == nil
	})
}

func (s *script) planChain() {
	source, destination := &picture{name: sourceName, size: fullSize}, &picture{name: "destination", size: fullSize}
	s.Chain.source = source
	steps := s.Steps
	if len(steps) == 0 && len(s.reads.passes) != 1 {
		s.leaveOrderOpen()
		return
	} else if len(steps) == 0 {
		steps = []Step{{Pass: s.reads.passes[0].index}}
	}
	drawn, previous := map[string]*picture{sourceName: source}, source
	copyTo := func(to, from *picture) { s.Chain.Draws = append(s.Chain.Draws, draw{Copy: true, From: from, To: to}) }
	for i, step := range steps {
		if !s.isSound(i, step, drawn) {
			return
		}
		d := s.bind(step, previous, drawn, func(read *setting) bool { return slices.Contains(read.passes, step.Pass) })
		d.Pass, d.Material = strconv.Itoa(step.Pass), s.stepMaterial(i, step)
		d.To = &picture{size: size{step.Width, step.Height, cmp.Or(step.Scale, 1)}}
		shows, under, isLast := s.shows(s.reads.pass(step.Pass)), drawn[step.Output], i == len(steps)-1
		switch {
		case under != nil && under != source && !slices.Contains(d.pictures(), under):
			d.To = under
		case under != nil: // no pass can read its own target
			if d.To.size = under.size; shows {
				copyTo(d.To, under)
			}
		case isLast:
			if d.To.size == fullSize {
				d.To = destination
			}
			if shows && (d.To != destination || !s.URP) { // URP's destination is the camera's picture itself
				copyTo(d.To, source)
			}
		default:
			d.Clear = shows
		}
		s.Chain.Draws = append(s.Chain.Draws, d)
		if previous = d.To; step.Output != "" {
			drawn[step.Output] = d.To
		}
	}
	if previous != destination {
		copyTo(destination, previous)
	}
	s.Chain.shareTargets()
}

func (s *script) isSound(i int, step Step, drawn map[string]*picture) bool {
	if s.reads.pass(step.Pass) == nil {
		s.report(diag.BadSetting, "step %d draws pass %d, which the shader lacks", i+1, step.Pass)
		return false
	}
	for _, texture := range slices.Sorted(maps.Keys(step.Inputs)) {
		if name := step.Inputs[texture]; drawn[name] == nil {
			s.report(diag.BadSetting, "step %d reads %s, which no earlier step draws", i+1, diag.Quote(name)).WithHint(diag.DidYouMean(name, maps.Keys(drawn)))
			return false
		}
	}
	return true
}

// leaveOrderOpen plans one draw that serves any pass, for a loop over the order that the user fills in.
func (s *script) leaveOrderOpen() {
	s.report(diag.NoOrder, "the effect has %d passes and nothing says in which order they run, so its script draws none until you fill in its Order", len(s.reads.passes)).
		WithHint("give the order with --order, or as a chain in the scene file")
	var passes []member
	for _, p := range s.reads.passes {
		passes = append(passes, member{cmp.Or(p.name, fmt.Sprint("Pass", p.index)), p.index})
	}
	d := s.bind(Step{}, &picture{name: "from"}, nil, func(*setting) bool { return true })
	d.Pass, d.Material, d.To = "(int)order[i]", "material", &picture{name: "to"}
	s.Chain = chain{Draws: []draw{d}, Targets: []size{fullSize, fullSize}, Order: s.addEnum("pass", passes).Type}
}

// bind returns a draw with the pictures that a step's textures read.
func (s *script) bind(step Step, previous *picture, drawn map[string]*picture, isRead func(*setting) bool) draw {
	var d draw
	for _, read := range s.reads.settings {
		p := drawn[step.Inputs[read.name]]
		switch {
		case read.typ != nil || !isRead(read):
			continue
		case p != nil:
		case read.role == ir.SourceTexture:
			p = previous
		case read.role == ir.SceneColor && !(s.URP && (read.name == opaqueTexture || read.name == "_CameraSortingLayerTexture")):
			p = s.Chain.source // nothing grabs the screen for a Blit
		default:
			continue
		}
		if !s.URP && read.name == "_MainTex" {
			if d.From = p; s.Shaders[0].Property(read.name) != nil {
				continue // Graphics.Blit binds it, but only if it is a property
			}
		}
		d.Inputs = append(d.Inputs, s.binding(read.name, p))
	}
	// A pass can ask for its source's size and never sample it.
	if size := s.reads.byName["_BlitTexture_TexelSize"]; s.URP && size != nil && isRead(size) &&
		!slices.ContainsFunc(d.Inputs, func(b binding) bool { return b.Setting == "_BlitTexture" }) {
		d.Inputs = append(d.Inputs, s.binding("_BlitTexture", cmp.Or(drawn[step.Inputs["_BlitTexture"]], previous)))
	}
	if !s.URP && d.From == nil {
		if d.From = cmp.Or(drawn[step.Inputs["_MainTex"]], previous); d.From == drawn[step.Output] {
			d.From = s.Chain.source
		}
	}
	return d
}

func (s *script) binding(texture string, p *picture) binding {
	b := binding{ID: s.ID(texture), Setting: texture, Picture: p}
	if s.URP && s.reads.byName[texture+"_TexelSize"] != nil {
		b.SizeID = s.ID(texture + "_TexelSize")
	}
	return b
}

// stepMaterial returns the material for a step: its own if it has values, or binds a texture that also has a field.
func (s *script) stepMaterial(i int, step Step) string {
	own := material{Name: fmt.Sprintf("step%dMaterial", i+1)}
	for _, name := range slices.Sorted(maps.Keys(step.Values)) {
		if base := s.field(name); base != nil && base.literal != nil {
			f := &field{kind: base.kind, id: base.id, Attributes: base.Attributes, numbers: overlay(base.size, base.numbers, step.Values[name])}
			if f.Name = s.members.take(fmt.Sprint("step", i+1, pascal(name))); own.Fields == nil {
				f.title = fmt.Sprint("Step ", i+1)
			}
			own.Fields = append(own.Fields, f)
		}
	}
	hasField := func(texture string) bool { return s.field(texture) != nil }
	if own.Fields == nil && (s.URP || !slices.ContainsFunc(slices.Collect(maps.Keys(step.Inputs)), hasField)) {
		return "material"
	}
	own.Name = s.members.take(own.Name)
	s.Chain.Materials = append(s.Chain.Materials, own)
	return own.Name
}

// pictures lists what a draw reads.
func (d draw) pictures() (read []*picture) {
	if d.From != nil {
		read = append(read, d.From)
	}
	for _, b := range d.Inputs {
		read = append(read, b.Picture)
	}
	return read
}

// shareTargets gives each picture a render texture, which is used again once nothing will read it.
func (c *chain) shareTargets() {
	for i, d := range c.Draws {
		for _, p := range append(d.pictures(), d.To) {
			p.lastUse = i
		}
	}
	var held []*picture
	for i, d := range c.Draws {
		if d.To.name != "" {
			continue
		}
		target := slices.IndexFunc(held, func(p *picture) bool { return p.lastUse < i && p.size == d.To.size })
		if target < 0 {
			target, held, c.Targets = len(held), append(held, nil), append(c.Targets, d.To.size)
		}
		held[target], d.To.name = d.To, fmt.Sprintf("targets[%d]", target)
	}
}

// followTargetSize finds the uniforms that give a step its own target's size, where Unity would give the camera's or none.
func (s *script) followTargetSize() {
	resizes := slices.ContainsFunc(s.Chain.Targets, func(z size) bool { return z != fullSize })
	for _, name := range []string{ir.ScreenParams, "_ScaledScreenParams", "_ScreenSize"} {
		isFed := s.URP || name == ir.ScreenParams
		if s.reads.byName[name] != nil && s.field(name) == nil && (resizes || !isFed) {
			s.Chain.Screen = append(s.Chain.Screen, binding{ID: s.ID(name), Setting: name})
		}
	}
	if name := "_BlitTextureSize"; s.URP && s.reads.byName[name] != nil {
		s.Chain.BlitSize = s.ID(name)
	}
}

// Sized reports whether the shader reads the size of a texture that the chain binds.
func (c chain) Sized() bool {
	return slices.ContainsFunc(c.Draws, func(d draw) bool {
		return slices.ContainsFunc(d.Inputs, func(b binding) bool { return b.SizeID != "" })
	})
}

// Clears reports whether any target has to start as transparent black.
func (c chain) Clears() bool {
	return c.Order != "" || slices.ContainsFunc(c.Draws, func(d draw) bool { return d.Clear })
}
