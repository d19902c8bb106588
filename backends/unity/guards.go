package unity

import (
	"math"
	"slices"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
	"github.com/shaderport/shaderport/parser/edit"
)

// isDrawMatrix tells those that depend on the mesh from the camera's own.
func isDrawMatrix(name string) bool {
	return name == ir.Projection || name == ir.ObjectToWorld || name == ir.WorldToObject || name == ir.ViewProjection ||
		name == "unity_MatrixV" || name == "unity_MatrixInvV"
}

func refuseMatrix(files *diag.Files, pos diag.Pos, name string) *diag.Diagnostic {
	return files.New(diag.UnsupportedByTarget, pos, "this reads %s, which holds something else for the variant's mesh", diag.Quote(name)).
		WithHint("use the camera's own matrices, such as unity_CameraToWorld and unity_CameraInvProjection")
}

// requireNoDrawMatrix follows a vertex function's calls, once its projection has been replaced.
func (f *feeding) requireNoDrawMatrix(body edit.Range) {
	own, seen := map[string][]edit.Item{}, map[string]bool{}
	for _, item := range f.items() {
		if item.Name != nil {
			own[item.Name.Text] = append(own[item.Name.Text], item)
		}
	}
	for t := range body.Tokens() {
		if name := f.drawMatrixBehind(t, own, seen); name != "" {
			panic(refuseMatrix(f.Files, t.Pos, name))
		}
	}
}

func (f *feeding) drawMatrixBehind(t *edit.Token, own map[string][]edit.Item, seen map[string]bool) string {
	if !t.IsName() || seen[t.Text] {
		return ""
	} else if seen[t.Text] = true; isDrawMatrix(t.Text) || t.Text == "_Object2World" || t.Text == "_World2Object" {
		return t.Text
	}
	d, _ := f.library.find(t.Text)
	if f.own[t.Text] {
		d.items = own[t.Text]
	}
	for _, item := range d.items {
		if item.Body.Before == nil {
			continue
		}
		for inner := range item.Body.Tokens() {
			if name := f.drawMatrixBehind(inner, own, seen); name != "" {
				return name
			}
		}
	}
	return ""
}

// requireEvenVaryings refuses a vertex function that would give other values between other vertices.
func (p *port) requireEvenVaryings() {
	for _, pass := range p.Original.Passes {
		if pass.Mesh == ir.VertexIDs || p.To == Builtin && p.FullScreen && pass.Mesh == ir.BlitQuad {
			continue
		}
		pos := pass.Pos
		if funcs := ir.Reach(pass.Program.Vertex.Main).Funcs; len(funcs) > 1 && p.Original.Files.Authored(funcs[len(funcs)-2].Pos) {
			pos = funcs[len(funcs)-2].Pos // the last before Main is the author's
		}
		if !isEven(pass) || pass.Mesh == ir.BlitQuad && !coversScreen(pass) {
			panic(p.Original.Files.New(diag.UnsupportedByTarget, pos, "this vertex function moves the corners of its mesh or treats them one by one, and the variant's mesh has other corners").
				WithHint("do that work in the fragment function, from the uv"))
		}
	}
}

// isEven reports whether all that the fragment function is given is affine in the uv, and no setting moves a vertex.
func isEven(pass *ir.Pass) bool {
	vertex, b := &pass.Program.Vertex, interp.SweepMesh(pass)
	reads, _ := b.Reads(b.Read(vertex.Output(ir.Position)))
	for u := range reads {
		if u.Class == ir.Uniform && (ir.EngineValue(u.Name) == "" && ir.NeutralValue(u.Name) == nil || ir.IsClock(u.Name)) {
			return false
		}
	}
	return !slices.ContainsFunc(vertex.Outputs, func(v *ir.Var) bool {
		return (v.IsSystem() || pass.Program.Fragment.Input(v.Semantic) != nil) && !b.Affine(b.Read(v))
	})
}

// coversScreen reports whether the far corners of the blit quad land on those of the screen.
func coversScreen(pass *ir.Pass) bool {
	blit := []float64{2, 0, 0, -1, 0, 2, 0, -1, 0, 0, 1, 0, 0, 0, 0, 1}
	settings := map[string][]float64{
		ir.ObjectToWorld: {0: 1, 5: 1, 10: 1, 15: 1}, "unity_MatrixV": {0: 1, 5: 1, 10: 1, 15: 1}, ir.Projection: blit, ir.ViewProjection: blit, "_ProjectionParams": {1},
	}
	setting := func(name string) []float64 {
		if numbers := settings[name]; numbers != nil {
			return numbers
		}
		return ir.NeutralValue(name)
	}
	for corner, want := range map[int]float64{0: -1, 3: 1} {
		if clip := interp.ClipPosition(pass, corner, setting); math.Hypot(clip[0]-want, math.Abs(clip[1])-1) > 1e-4 {
			return false
		}
	}
	return true
}
