package blame

import (
	"maps"
	"slices"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/pass"
	"github.com/shaderport/shaderport/validator/scene"
)

type stage int

const (
	vertexStage stage = iota
	fragmentStage
	stageCount
)

// question is what a draw answers about the first step that differs.
type question int

const (
	askCode  question = iota // 0 for none, or its place in the window times codesPerStep, plus 1 and its component
	askValue                 // of that component
)

const (
	codesPerStep = 8 // the component after the fourth means that another step was taken
	maxVertices  = 4

	// The uniforms. A row is three vectors: the bounds of a step, and the number of its site.
	tableName   = "blameTable"
	requestName = "blameRequest" // the window's first step, its length, and the question
	rowVectors  = 3
	maxRows     = 256
	// roomInVectors is what every target has for uniforms, less what back ends add.
	roomInVectors = 960
)

// The state of a search is the number of steps taken, the code of the first that differed, and its value.
const (
	rowOfStep = `int row(float3 state, float3 request, float run) {
		return int(run * request.y + clamp(state.x - request.x, 0, request.y - 1) + 0.5) * 3;
	}`
	compareStep = `float3 compare(float3 state, float3 request, float site, float4 value, float4 low, float4 high, float4 expected) {
		float place = state.x - request.x;
		float4 off = float4(low <= high) * (1 - float4(value >= low) * float4(value <= high));
		float2 found = off.x > 0 ? float2(1, value.x) : off.y > 0 ? float2(2, value.y) : off.z > 0 ? float2(3, value.z) : float2(4 * off.w, value.w);
		found.x = site == expected.x ? found.x : 5;
		bool first = state.y == 0 && found.x > 0 && expected.x > 0 && place >= 0 && place < request.y;
		return float3(state.x + 1, first ? float2(place * 8 + found.x, found.y) : state.yz);
	}`
	reply = "float reply(float3 state, float3 request) { return request.z == 0 ? state.y : state.z; }"

	// Each vertex fills only its own component, so that interpolation does not mix their answers.
	ownComponent = `float4 own(float x, float vertex) {
		return float4(vertex == 0 ? x : 0, vertex == 1 ? x : 0, vertex == 2 ? x : 0, vertex == 3 ? x : 0);
	}`
	nearestVertex = `float2 nearest(float4 replies, float4 weights) {
		float most = max(max(weights.x, weights.y), max(weights.z, weights.w));
		float2 found = weights.x == most ? float2(replies.x, 0) : weights.y == most ? float2(replies.y, 1) : weights.z == most ? float2(replies.z, 2) : float2(replies.w, 3);
		return float2(found.x / most, found.y);
	}`
)

// watched is a pass that compares its steps in one stage with a table, and draws its answer.
type watched struct {
	pass    *ir.Pass
	numbers map[site]int // from 1
	window  int          // how many steps of each run one draw compares
}

func newWatched(d scene.Draw, given *ir.Pass, stage stage, all []samples) *watched {
	w, longest := &watched{pass: new(*given), numbers: map[site]int{}}, 0
	for _, r := range slices.Concat(all...) {
		longest = max(longest, len(r))
		for _, s := range r {
			if w.numbers[s.site] == 0 {
				w.numbers[s.site] = len(w.numbers) + 1
			}
		}
	}
	rows := min(maxRows, (roomInVectors-uniformVectors(given.Program))/rowVectors)
	w.window = max(1, min(longest, rows/len(all)))

	b := newWatcher(open(given.Program), w.numbers, w.window*len(all))
	var color *ir.Expr
	if stage == vertexStage {
		color = b.watchVertices(d.Pass.Program)
	} else {
		color = b.watchFragment()
	}
	if d.Shader.Linear {
		color = b.Apply(ir.DecodeSRGB, color) // the target encodes it again
	}
	b.Fragment.Main.Body.Add(&ir.Assign{Target: ir.Read(b.Fragment.Output(ir.Target)), Value: color})
	w.pass.Program = b.Program.Program
	w.pass.State = ir.State{Cull: given.State.Cull, DepthTest: ir.Always, Blend: ir.NoBlend, ColorMask: "rgba"}
	return w
}

func uniformVectors(p *ir.Program) (n int) {
	for _, v := range p.Usage().Of(ir.Uniform) {
		if v.Type.Kind == ir.ArrayKind {
			n += v.Type.Len * v.Type.Elem.Rows
		} else {
			n += v.Type.Rows
		}
	}
	return n
}

// draw returns the draw that asks about the steps from first on.
func (w *watched) draw(original *scene.Scene, runs []run, first int, q question) scene.Draw {
	table := make([]float64, len(runs)*w.window*rowVectors*4)
	for i, r := range runs {
		for place, s := range r[min(first, len(r)):min(first+w.window, len(r))] {
			row := table[(i*w.window+place)*rowVectors*4:]
			for c := range 4 {
				row[c], row[4+c] = s.bounds(c)
			}
			row[8] = float64(w.numbers[s.site])
		}
	}
	set := *original
	set.Values = map[string][]float64{tableName: table, requestName: {float64(first), float64(w.window), float64(q)}}
	maps.Copy(set.Values, original.Values)
	return scene.Draw{Scene: &set, Pass: w.pass}
}

// watcher adds the comparisons to a program.
type watcher struct {
	*pass.Program
	numbers             map[site]int
	state, run, request *ir.Expr
	compare             *ir.Func
}

func newWatcher(p *pass.Program, numbers map[site]int, rows int) *watcher {
	w := &watcher{
		Program: p, numbers: numbers, request: p.EngineUniform(requestName, ir.Float3),
		state: ir.Read(&ir.Var{Name: "blameState", Type: ir.Float3, Class: ir.Static}),
		run:   ir.Read(&ir.Var{Name: "blameRun", Type: ir.FloatType, Class: ir.Static}),
	}
	table := p.EngineUniform(tableName, ir.Array(ir.Float4, rows*rowVectors))
	number, value := &ir.Var{Name: "site", Type: ir.FloatType, Class: ir.Param}, &ir.Var{Name: "value", Type: ir.Float4, Class: ir.Param}
	w.compare = &ir.Func{Name: "watch", Params: []*ir.Var{number, value}, Result: ir.Void, Effects: true}
	row := w.compare.Body.Hold("first", p.Apply(rowOfStep, w.state, w.request, w.run))
	args := []*ir.Expr{w.state, w.request, ir.Read(number), ir.Read(value)}
	for i := range rowVectors {
		args = append(args, ir.Element(table, ir.Binary(ir.Add, row, ir.Number(ir.IntType, float64(i)))))
	}
	w.compare.Body.Add(&ir.Assign{Target: w.state, Value: p.Apply(compareStep, args...)})
	return w
}

func (w *watcher) step(number int, value *ir.Expr) ir.Stmt {
	return &ir.Invoke{Call: ir.CallTo(w.compare, ir.Number(ir.FloatType, float64(number)), value)}
}

// watch compares a stage's steps, and returns its reply. Sites that the reference never came to are left alone:
// the decision that leads to one has differed before it.
func (w *watcher) watch(main *ir.Func) *ir.Expr {
	markSites(w.Files, func(at site, value *ir.Expr, out *ir.Block) {
		if number := w.numbers[at]; number > 0 {
			out.Add(w.step(number, value))
		}
	}, main)
	main.Body.Add(w.step(0, ir.Zero(ir.Float4))) // shows a run that ends early
	return w.Apply(reply, w.state, w.request)
}

// watchFragment returns the colour that holds the pixel's answer.
func (w *watcher) watchFragment() *ir.Expr {
	w.Vertex.Main = ir.Clone(w.Vertex.Main)[0] // it may share functions with the fragment stage
	return w.Apply(encodeAnswer, w.watch(w.Fragment.Main), w.run)
}

// watchVertices returns the colour that holds the nearest vertex's answer.
// The true program places the vertices, since the given one may put them where nothing shows.
func (w *watcher) watchVertices(truth *ir.Program) *ir.Expr {
	vertex := &w.Vertex
	replied := w.watch(vertex.Main)
	body := ir.Block{
		&ir.Assign{Target: w.run, Value: ir.Cast(vertexID(vertex), ir.Float)},
		&ir.Scope{Body: keepOutput(vertex.Main.Body, "")},
	}
	placer := ir.Clone(truth.Vertex.Main)[0]
	for _, v := range ir.Reach(placer).Of(ir.Static) {
		body.Add(&ir.Assign{Target: ir.Read(v), Value: ir.Zero(v.Type)})
	}
	body.Add(keepOutput(placer.Body, ir.Position)...)

	vertex.Outputs = []*ir.Var{vertex.Output(ir.Position)}
	w.Fragment = ir.Stage{Main: &ir.Func{Name: w.Fragment.Main.Name, Result: ir.Void, Effects: true}, Outputs: []*ir.Var{w.Fragment.Output(ir.Target)}}
	vertex.Main.Body = body
	replies := passDown(w.Program, "replies", "TEXCOORD0", w.Apply(ownComponent, replied, w.run))
	weights := passDown(w.Program, "weights", "TEXCOORD1", w.Apply(ownComponent, ir.Number(ir.FloatType, 1), w.run))
	nearest := w.Fragment.Main.Body.Hold("found", w.Apply(nearestVertex, replies, weights))
	return w.Apply(encodeAnswer, ir.Pick(nearest, 0), ir.Pick(nearest, 1))
}
