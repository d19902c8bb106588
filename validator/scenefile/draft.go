package scenefile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

// draft is a case whose material and pictures are still only names.
type draft struct {
	Case
	file               *File
	material, geometry node
	pictures           map[string]node // each texture's file
}

func (f *File) newDraft() *draft {
	d := &draft{file: f, pictures: map[string]node{}}
	d.Camera, d.Values, d.Samplers = scene.DefaultCamera, map[string][]float64{}, map[string]parser.Sampling{}
	return d
}

func (d *draft) clone() *draft {
	c := *d
	c.Values, c.Samplers, c.pictures = maps.Clone(d.Values), maps.Clone(d.Samplers), maps.Clone(d.pictures)
	return &c
}

// readers has the keys that the file and each of its cases share. Tables add to what is there; the rest replace it.
func (d *draft) readers() map[string]func(node) {
	return map[string]func(node){
		"size":         func(n node) { d.Width, d.Height = readSize(n) },
		"time":         func(n node) { d.Time = &n.finite(1, "a number of seconds")[0] },
		"geometry":     func(n node) { d.Geometry, d.geometry = parser.Geometry(n.oneOf("fullscreen", "quad")), n },
		"color-space":  func(n node) { d.Linear = n.oneOf("gamma", "linear") == "linear" },
		"vertex-color": func(n node) { d.VertexColor = (*[4]float64)(n.finite(4, "[r, g, b, a]")) },
		"material":     func(n node) { n.text(); d.material = n },
		"keywords":     d.readKeywords,
		"camera":       d.readCamera,
		"values":       func(n node) { maps.Copy(d.Values, d.readValues(n)) },
		"textures":     d.readTextures,
		"chain":        d.readChain,
	}
}

func (d *draft) finish() *draft {
	if len(d.Chain) > 0 && d.Geometry == parser.OnQuad {
		panic(d.geometry.problem("a chain is drawn full screen, so it cannot be on a quad"))
	}
	return d
}

func readSize(n node) (width, height int) {
	expected := fmt.Sprintf("[width, height], each a whole number from 1 to %d", scene.MaxSize)
	size := n.within(2, 1, scene.MaxSize, expected)
	n.require(size[0] == math.Trunc(size[0]) && size[1] == math.Trunc(size[1]), expected)
	return int(size[0]), int(size[1])
}

func (d *draft) readKeywords(n node) {
	const expected = "a list of strings"
	d.Keywords = nil
	for _, item := range n.list(expected) {
		item.key = as[string](item, expected)
		d.Keywords = append(d.Keywords, item.key)
		d.file.mention(name{node: item, kind: keywordName})
	}
}

func (d *draft) readCamera(n node) {
	c := &d.Camera
	length := func(into *float64) func(node) {
		return func(n node) { *into = n.within(1, 1e-6, 1e9, "a number from 1e-6 to 1e9")[0] }
	}
	n.fields(map[string]func(node){
		"position":      func(n node) { c.Position = [3]float64(n.finite(3, "[x, y, z]")) },
		"field-of-view": func(n node) { c.FieldOfView = n.within(1, 1, 179, "from 1 to 179 degrees")[0] },
		"distance":      length(&c.Distance),
		"near":          length(&c.Near),
		"far":           length(&c.Far),
	})
	if c.Distance <= c.Near || c.Distance >= c.Far {
		panic(n.problem("the quad's distance, %g, must lie between near and far, which are %g and %g", c.Distance, c.Near, c.Far))
	}
}

func (d *draft) readValues(n node) map[string][]float64 {
	values := map[string][]float64{}
	for _, entry := range n.entries() {
		values[entry.key] = entry.numbers("a number, true, false or a list of them")
		d.file.mention(name{node: entry, kind: valueName, numbers: values[entry.key]})
	}
	return values
}

func (d *draft) readTextures(n node) {
	for _, texture := range n.entries() {
		d.file.mention(name{node: texture, kind: textureName})
		if file, bare := texture.value.(string); bare {
			panic(texture.problem("%s must be a table", texture.key).WithHint(fmt.Sprintf("write textures.%s.file = %q", texture.key, file)))
		}
		texture.fields(map[string]func(node){
			"file": func(n node) { n.text(); d.pictures[texture.key] = n },
			"sampler": func(n node) {
				sampling, err := parser.ParseSampling(n.text())
				if err != nil {
					panic(n.problem("%v", err))
				}
				d.Samplers[texture.key] = sampling
			},
		})
	}
}

func (d *draft) readChain(n node) {
	d.Chain = nil
	outputs := []string{scene.Source}
	for i, item := range n.list("a list of steps, each under [[chain]]") {
		if i == maxSteps {
			panic(n.files.New(diag.Limit, item.pos, "a chain may have at most %d steps", maxSteps))
		}
		item.key = fmt.Sprint("step ", i+1)
		step := d.readStep(item, outputs)
		if d.Chain = append(d.Chain, step); step.Output != "" && !slices.Contains(outputs, step.Output) {
			outputs = append(outputs, step.Output)
		}
	}
}

// readStep reads a step that comes after those which drew the outputs.
func (d *draft) readStep(n node, outputs []string) (step scene.Step) {
	pass := n.get("pass")
	if number, ok := pass.value.(int64); ok {
		step.Pass = strconv.FormatInt(number, 10)
	} else if pass.given() {
		step.Pass = as[string](pass, "a number or a name")
	}
	n.fields(map[string]func(node){
		"pass": func(node) {},
		"output": func(n node) {
			step.Output = n.text()
			n.require(step.Output != "" && step.Output != scene.Source, `a name other than "source"`)
		},
		"size":   func(n node) { step.Width, step.Height = readSize(n) },
		"scale":  func(n node) { step.Scale = n.within(1, math.SmallestNonzeroFloat64, 1, "above 0 and at most 1")[0] },
		"values": func(n node) { step.Values = d.readValues(n) },
		"inputs": func(n node) { step.Inputs = d.readInputs(n, outputs) },
	})
	switch {
	case !pass.given():
		panic(n.problem("%s does not say which pass it draws", n.key).WithHint("add its number or its name, as in: pass = 0"))
	case step.Width != 0 && step.Scale != 0:
		panic(n.get("scale").problem("a step may have a size or a scale, but not both"))
	case (step.Width != 0 || step.Scale != 0) && slices.Contains(outputs, step.Output):
		panic(n.get("output").problem("%q already has its size from an earlier step", step.Output))
	}
	pass.key = step.Pass
	d.file.mention(name{node: pass, kind: passName, stepValues: step.Values})
	return step
}

func (d *draft) readInputs(n node, outputs []string) map[string]string {
	inputs := map[string]string{}
	for _, input := range n.entries() {
		from := input.text()
		if !slices.Contains(outputs, from) {
			panic(input.problem("no earlier step has the output %q", from).WithHint(choices(from, "pictures so far", slices.Values(outputs))))
		}
		inputs[input.key] = from
		d.file.mention(name{node: input, kind: inputName})
	}
	return inputs
}
