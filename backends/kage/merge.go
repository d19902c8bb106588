package kage

import (
	"slices"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// merger builds the one Main that does the work of both stages.
type merger struct {
	*translation
	geometry
	body ir.Block
}

// mergeStages leaves a program whose fragment stage reads only Kage's own inputs, and gives only a colour.
func (t *translation) mergeStages() {
	m := merger{translation: t, geometry: t.analyse()}
	dstPos, srcPos := t.builtin("dstPos", ir.Float4), t.builtin("srcPos", ir.Float2)
	const (
		quadUV = `// Unity's uv starts at the bottom left of the quad. With no image, srcPos itself runs from 0 to 1.
			float2 quadUV(float2 offset, float2 size) { float2 uv = offset / max(size, 1); return float2(uv.x, 1 - uv.y); }`
		pixel = `// Unity counts rows from the bottom.
			float2 screenPosition(float2 offset, float height) { return float2(offset.x, height - offset.y); }`
	)
	size := t.builtin("imageDstSize()", ir.Float2)
	uv := m.hold("uv", quadUV, ir.Binary(ir.Sub, srcPos, t.builtin("imageSrc0Origin()", ir.Float2)), t.builtin("imageSrc0Size()", ir.Float2))
	onScreen := m.hold("onScreen", pixel, ir.Binary(ir.Sub, ir.Slice(dstPos, 0, 2), t.builtin("imageDstOrigin()", ir.Float2)), ir.Pick(size, 1))

	var shift *ir.Expr
	if m.projected {
		shift = m.hold("shift", shiftToScreen, ir.New(ir.Product, ir.Float4x4,
			t.EngineUniform(ir.ViewProjection, ir.Float4x4), t.EngineUniform(ir.ObjectToWorld, ir.Float4x4)), ir.Binary(ir.Div, onScreen, size), uv)
	}
	values := m.varyings(uv, shift)
	if position := t.Fragment.Input(ir.Position); position != nil {
		parts := []*ir.Expr{onScreen, ir.Zero(ir.FloatType), ir.Number(ir.FloatType, 1)}
		if m.readsZW {
			const source = "float2 depthAndW(float4 clipPos) { return float2(clipPos.z / clipPos.w * 0.5 + 0.5, clipPos.w); }"
			parts = append(parts[:1], m.Apply(source, values[ir.Position]))
		}
		values[ir.Position] = ir.New(ir.Construct, ir.Float4, parts...)
	}
	values[ir.FrontFacing] = ir.Number(ir.BoolType, 1)

	color := m.inline(&t.Fragment, "", func(v *ir.Var) *ir.Expr { return values[v.Semantic] })[ir.Target]
	if t.manifest.Ebitengine.Output == backends.Premultiplied {
		color = m.Apply(`// Ebitengine blends colours that are multiplied by their alpha.
			float4 premultiplied(float4 c) { c = saturate(c); return float4(c.rgb * c.a, c.a); }`, color)
	}
	if t.shader.Linear {
		color = m.Apply(ir.EncodeSRGB, color)
	}
	target := t.Fragment.Output(ir.Target)
	m.body.Add(&ir.Assign{Target: ir.Read(target), Value: color})
	t.Fragment = ir.Stage{Main: &ir.Func{Name: "Fragment", Result: ir.Void, Effects: true, Body: m.body}, Outputs: []*ir.Var{target}}
	t.Vertex = ir.Stage{Main: &ir.Func{Result: ir.Void}}
}

// shiftToScreen makes the screen position that the vertex function computes that of dstPos, whatever the matrices are.
const shiftToScreen = `// Finds how far the point of the quad's plane that lands on this pixel is from the point at uv.
	float2 shiftToScreen(float4x4 toClip, float2 screenUV, float2 uv) {
		float2 ndc = screenUV * 2 - 1;
		float3 p = cross((toClip[0] - ndc.x * toClip[3]).xyw, (toClip[1] - ndc.y * toClip[3]).xyw);
		return p.xy / p.z - (uv - 0.5);
	}`

func (m *merger) hold(name, source string, args ...*ir.Expr) *ir.Expr {
	return m.body.Hold(name, m.Apply(source, args...))
}

// inline appends a stage's Main, and returns its outputs by semantic. Its locals are named after the run, if that has a name.
func (m *merger) inline(stage *ir.Stage, run string, input func(*ir.Var) *ir.Expr) map[string]*ir.Expr {
	locals, outputs := map[*ir.Var]*ir.Expr{}, map[string]*ir.Expr{}
	for _, v := range stage.Inputs {
		locals[v] = input(v)
	}
	fresh := func(v *ir.Var) *ir.Var {
		local := &ir.Var{Name: v.Name, Type: v.Type}
		if v.Type.Kind == ir.StructKind && run != "" {
			local.Name = run
		} else if run != "" {
			local.Name = run + "_" + v.Name
		}
		locals[v] = ir.Read(local)
		return local
	}
	var body ir.Block
	for _, v := range slices.Backward(ir.Reach(stage.Main).Of(ir.Static)) { // each run starts afresh
		body.Add(&ir.Assign{Target: ir.Read(v), Value: ir.Zero(v.Type)})
	}
	body.Add(stage.Main.Body.Clone()...)
	last := body.Last()
	body = body.Rewrite(func(s ir.Stmt, out *ir.Block) {
		ir.Operands(s, func(e **ir.Expr) {
			*e = (*e).Map(func(e *ir.Expr) *ir.Expr {
				if e.Op == ir.Load && locals[e.Var()] != nil {
					return locals[e.Var()]
				}
				return e
			})
		})
		switch s := s.(type) {
		case *ir.Declare:
			s.Var = fresh(s.Var)
		case *ir.Invoke:
			if s.Result != nil {
				s.Result = fresh(s.Result)
			}
		case *ir.Assign:
			if v := s.Target.Root(); v.Class == ir.Output {
				if outputs[v.Semantic] = s.Value; v.Semantic != ir.Target || s != last { // the colour is used just once
					outputs[v.Semantic] = out.Share(v.Name, s.Value)
				}
				return
			}
		}
		out.Add(s)
	})
	m.body.Add(body...)
	return outputs
}

// vertexAt runs the vertex function for the point of the mesh at uv.
func (m *merger) vertexAt(run string, uv, shift, id *ir.Expr) map[string]*ir.Expr {
	return m.inline(&m.Vertex, run, func(v *ir.Var) *ir.Expr {
		base, perUV := m.pass.Mesh.Attribute(v.Semantic)
		constant := ir.Value(ir.Float4, ir.Float.EncodeAll(base[:]))
		switch {
		case v.Semantic == ir.VertexID:
			return id
		case v.Semantic == ir.MeshColor:
			return ir.Slice(m.Apply(unpremultiply, m.builtin("color", ir.Float4)), 0, v.Type.Cols)
		case perUV == 0:
			return ir.Slice(constant, 0, v.Type.Cols)
		}
		xy := uv
		if perUV != 1 {
			xy = ir.Binary(ir.Mul, xy, ir.Number(ir.Float2, perUV))
		}
		if base[0] != 0 {
			xy = ir.Binary(ir.Sub, xy, ir.Number(ir.Float2, -base[0]))
		}
		if bits, isCorner := interp.Fold(xy, m.Support); isCorner {
			xy = ir.Value(ir.Float2, bits)
		}
		if v.Semantic == ir.MeshPosition && shift != nil {
			xy = ir.Binary(ir.Add, xy, shift)
		}
		parts := []*ir.Expr{xy}
		if xy.Op == ir.Construct {
			parts = xy.Args
		}
		return ir.Slice(ir.New(ir.Construct, ir.Float4, slices.Concat(parts, constant.Args[2:])...), 0, v.Type.Cols)
	})
}

// varyings returns the vertex stage's outputs at the pixel.
func (m *merger) varyings(uv, shift *ir.Expr) map[string]*ir.Expr {
	if m.affine {
		return m.vertexAt("vertex", uv, shift, nil)
	}
	point := func(x, y float64) *ir.Expr { return ir.Value(ir.Float2, ir.Float.EncodeAll([]float64{x, y})) }
	id := func(n float64) *ir.Expr { return ir.Number(ir.UintType, n) }
	var corners [3]map[string]*ir.Expr
	var shares *ir.Expr // of the second and the third corner
	m.body.Add(&ir.Comment{}, &ir.Comment{Text: " The vertex function runs at the corners of this pixel's triangle."})
	if uvs, _ := m.pass.Mesh.Shape(); len(uvs) == 3 {
		if m.pass.Mesh == ir.ClipTriangle {
			m.corners = [3][2]float64(uvs)
		}
		rows, _ := weights(m.corners)
		shares = ir.Binary(ir.Add, ir.New(ir.Product, ir.Float2, ir.New(ir.Construct, ir.Mat(ir.Float, 2, 2),
			point(rows[0][0], rows[0][1]), point(rows[1][0], rows[1][1])), uv), point(rows[0][2], rows[1][2]))
		for i, at := range uvs {
			corners[i] = m.vertexAt("abc"[i:i+1], point(at[0], at[1]), shift, id(float64(i)))
		}
	} else {
		below := m.body.Hold("belowDiagonal", ir.Binary(ir.Greater, ir.Pick(uv, 0), ir.Pick(uv, 1)))
		shares = m.Apply("// Gives the weights of corners b and c at uv.\nfloat2 shares(float2 uv) { return float2(abs(uv.x - uv.y), min(uv.x, uv.y)); }", uv)
		corners[0] = m.vertexAt("a", point(0, 0), shift, id(0))
		corners[1] = m.vertexAt("b", m.body.Hold("corner", ir.New(ir.Select, ir.Float2, below, point(1, 0), point(0, 1))), shift,
			ir.New(ir.Select, ir.UintType, below, id(1), id(2)))
		corners[2] = m.vertexAt("c", point(1, 1), shift, id(3))
	}
	m.body.Add(&ir.Comment{})
	shares = m.body.Hold("share", shares)
	for _, v := range m.Vertex.Outputs {
		if at := v.Semantic; !v.Flat {
			const source = "T interpolate@(T a, T b, T c, float2 share) { return a + (b - a) * share.x + (c - a) * share.y; }"
			corners[0][at] = m.Generic(v.Type, source, corners[0][at], corners[1][at], corners[2][at], shares)
		}
	}
	return corners[0]
}
