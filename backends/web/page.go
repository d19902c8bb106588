package web

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
)

// Page is what the page's script is handed. page/types.js has its twin.
type Page struct {
	Name        string    `json:"name"`
	Time        float64   `json:"time"`
	Controls    []Control `json:"controls"`
	Variants    []Variant `json:"variants"` // none if the shader has an error
	Scene       Scene     `json:"scene"`
	Diagnostics diag.List `json:"diagnostics,omitempty"`

	// Pictures and Bare give each picture's place among the PNGs.
	// Those in Bare are for when the backdrop is the user's own.
	Pictures map[string]int `json:"pictures"`
	Bare     map[string]int `json:"bare"`
	PNGs     [][]byte       `json:"pngs"`
	Sources  []string       `json:"sources"` // shared, since most variants differ in one stage of one pass

	// Events is where the page listens for its next data, if anywhere.
	Events string `json:"events,omitempty"`

	plan *Plan // of the first variant
}

// Variant is the shader with some of its controls switched.
type Variant struct {
	Switched    map[string]float64 `json:"switched"` // from their starting values
	Plan        *Plan              `json:"plan,omitempty"`
	Sources     []map[string]int   `json:"sources,omitempty"`     // for each pass and extension, a place among the page's
	Diagnostics diag.List          `json:"diagnostics,omitempty"` // why there is no plan
}

// Scene is the scene file that the page fills in with the size, the time and the values.
type Scene struct {
	Keys   string             `json:"keys"`
	Tables string             `json:"tables"`
	Values map[string]Numbers `json:"values"` // those that it sets already
}

// AddVariant adds a plan, or the reason that there is none. The first variant is the one that the page starts with.
func (p *Page) AddVariant(switched map[string]float64, plan *Plan, diagnostics diag.List) {
	v := Variant{Switched: switched}
	if plan == nil {
		for _, d := range diagnostics { // a page is passed around, so it names no folders
			own := *d
			own.File, own.Notes = filepath.Base(d.File), nil
			v.Diagnostics = append(v.Diagnostics, &own)
		}
		p.Variants = append(p.Variants, v)
		return
	}
	if p.plan == nil {
		p.plan = plan
	}
	v.Plan = new(*plan)
	v.Plan.Passes = slices.Clone(plan.Passes)
	for i, pass := range plan.Passes {
		places := map[string]int{}
		v.Plan.Passes[i].Programs = map[string]Program{}
		for _, api := range []string{"webgl2", "webgpu"} {
			program := pass.Programs[api]
			for _, extension := range []string{"vert", "frag", "wgsl"} {
				if text, ok := program.Sources[extension]; ok {
					places[extension] = place(&p.Sources, text, func(other string) bool { return other == text })
				}
			}
			program.Sources = nil
			v.Plan.Passes[i].Programs[api] = program
		}
		v.Sources = append(v.Sources, places)
	}
	p.Variants = append(p.Variants, v)
}

// CodeSize returns how many bytes of shader code the page holds.
func (p *Page) CodeSize() (size int) {
	for _, text := range p.Sources {
		size += len(text)
	}
	return size
}

// AddPNG returns a picture's place among the PNGs.
func (p *Page) AddPNG(png []byte) int {
	return place(&p.PNGs, png, func(other []byte) bool { return slices.Equal(other, png) })
}

func place[T any](list *[]T, item T, same func(T) bool) int {
	if i := slices.IndexFunc(*list, same); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}

// mainTexture returns the control of the picture that a user most likely wants to replace, or nil.
func (p *Page) mainTexture() *Control {
	for _, role := range []ir.Role{ir.SourceTexture, ir.SceneColor, ir.SpriteTexture, ir.MaterialTexture} {
		if i := slices.IndexFunc(p.Controls, func(c Control) bool { return c.Role == role && c.Pictures != nil }); i >= 0 {
			return &p.Controls[i]
		}
	}
	return nil
}

// JSON returns the page's data, on one line. It holds no "<", so it cannot end a script element.
func (p *Page) JSON() ([]byte, error) {
	if c := p.mainTexture(); c != nil {
		c.Main = true
	}
	return json.Marshal(p)
}

// HTML returns the page. Its policy lets no script but its own run, and lets it ask for nothing but its events.
func (p *Page) HTML() (string, error) {
	data, err := p.JSON()
	script := runtime() + "\n" + join("page", "types.js", "dom.js", "inspector.js", "code.js", "scene.js", "stage.js", "main.js")
	hash := sha256.Sum256([]byte(script))
	policy := "default-src 'none'; style-src 'unsafe-inline'; img-src blob: data:; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	if p.Events != "" {
		policy += "; connect-src 'self'"
	}
	return strings.NewReplacer(
		"{{policy}}", policy, "{{name}}", html.EscapeString(p.Name), "{{style}}", join("page", "page.css"), "{{data}}", string(data), "{{script}}", script,
	).Replace(join("page", "page.html")), err
}
