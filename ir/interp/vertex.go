package interp

import "github.com/shaderport/shaderport/ir"

// SweepMesh runs a pass's vertex stage on any point of its mesh. The uv and the vertex ID are inputs, and the colour is a setting.
func SweepMesh(pass *ir.Pass) *Builder {
	program := pass.Program
	b := NewBuilder(Options{Support: program.Support, Files: program.Files})
	for _, v := range program.Vertex.Inputs {
		base, perUV := pass.Mesh.Attribute(v.Semantic)
		values := b.Constants(ir.Float.EncodeAll(base[:v.Type.Cols]))
		for i := range values {
			if v.Semantic == ir.MeshColor {
				values[i] = b.Setting()
			} else if perUV != 0 && i < 2 || v.Semantic == ir.VertexID {
				values[i] = b.Input()
			}
		}
		b.Bind(v, values)
	}
	b.Run(&program.Vertex, True)
	return b
}

// ClipPosition returns where a pass puts one vertex of its mesh, given each uniform's numbers by its name.
func ClipPosition(pass *ir.Pass, vertex int, uniform func(name string) []float64) (clip [4]float64) {
	program := pass.Program
	b := NewBuilder(Options{Support: program.Support, Files: program.Files, Uniform: func(v *ir.Var) []uint32 {
		return v.Type.Leaf().EncodeAll(v.Numbers(uniform(v.Name)))
	}})
	for _, v := range program.Vertex.Inputs {
		value := pass.Mesh.At(v.Semantic, vertex)
		b.Bind(v, b.Constants(v.Type.Scalar.EncodeAll(value[:v.Type.Cols])))
	}
	b.Run(&program.Vertex, True)
	for i, v := range b.Read(program.Vertex.Output(ir.Position)) {
		bits, _ := b.Constant(v)
		clip[i] = ir.Float.Decode(bits)
	}
	return clip
}
