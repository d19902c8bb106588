//go:build linux

package gohost_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

// shot is one picture for testdata/game to draw. Its images are PNG files.
type shot struct {
	Effects  []string       // more than one is a chain
	Values   map[string]any // by the fields' names
	Textures map[string]string
	Source   string
	Backdrop string
	Quad     image.Rectangle
	Turn     float64 // of the quad about its centre
	Color    [4]float64
	Time     *float64 // nil for the game's, which is 0.25
	Camera   *scene.Camera

	InPlace     bool // the source is the target too
	UsualWay    bool // NewImageFromImage loads the source
	SourceOver  bool
	Plain       bool // DrawImage takes the effect's place
	ByHand      bool // two effects are drawn one by one, and not by Chain
	Premultiply bool // the picture between them

	name    string
	draw    scene.Draw
	hidden  image.Rectangle // where Unity's depth test keeps the backdrop
	want    *shot           // if the reference is not the judge
	unlike  *shot           // a picture that it must differ from
	picture *image.NRGBA
}

// studio gathers shots for one run of the game.
type studio struct {
	*testing.T
	dir      string
	shots    []*shot
	pictures int
}

func (s *studio) save(picture image.Image) string {
	s.pictures++
	path := filepath.Join(s.dir, fmt.Sprint("input", s.pictures, ".png"))
	must(s.T, files.WritePNG(path, picture))
	return path
}

func (s *studio) load(path string, options shaderport.Options) *shaderport.Shader {
	shader, err := shaderport.Load(path, options)
	must(s.T, err)
	return shader
}

// stage adds a shot of a pass as the reference draws it. A texture that is a single texel is left nil.
func (s *studio) stage(name string, shader *shaderport.Shader, pass int, settings scene.Settings) *shot {
	settings.Width, settings.Height, settings.Time = 150, 90, cmp.Or(settings.Time, new(2.3))
	draw := func() scene.Draw {
		set, err := scene.New(shader.IR, settings)
		must(s.T, err)
		return scene.Draw{Scene: set, Pass: shader.IR.Passes[pass]}
	}
	settings.Textures = draw().Inputs() // which leaves depth with the 16 bits that a PNG has
	d := draw()
	translations, diagnostics := shader.Translate(shaderport.Kage)
	must(s.T, diagnostics.Err())
	job := gpu.Job{Draw: d, Translation: translations[pass]}
	request := gpu.NewRequest(job)
	stem := strings.TrimSuffix(filepath.Base(shader.Path), ".shader")
	if shader.IR.PassCount > 1 {
		stem += "." + d.Pass.Label()
	}
	added := &shot{
		name: name, Effects: constructors(s.T, filepath.Join(s.dir, "kage", stem+".go")), Values: map[string]any{}, Textures: map[string]string{},
		Backdrop: s.save(&image.NRGBA{Pix: request.Color, Stride: 4 * d.Width, Rect: image.Rect(0, 0, d.Width, d.Height)}),
		Quad:     request.Draws[0].Rectangle, hidden: request.Draws[0].Hidden, Color: d.Attribute(ir.MeshColor, 0), Time: d.Time,
	}
	added.draw, _ = job.AsHeld()
	for _, t := range job.Translation.Manifest.Textures {
		switch picture := settings.Textures[t.Setting]; {
		case t.Role == ir.SceneColor || picture.Bounds().Dx() == 1:
		case t.Role == ir.SourceTexture || t.Role == ir.SpriteTexture:
			added.Source = s.save(picture)
		default:
			added.Textures[t.Setting] = s.save(picture)
		}
	}
	s.shots = append(s.shots, added)
	return added
}

// again adds a changed copy of a shot.
func (s *studio) again(original *shot, name string, change func(*shot)) *shot {
	changed := *original
	changed.name += ", " + name
	change(&changed)
	s.shots = append(s.shots, &changed)
	return &changed
}

func (s *studio) stageExample(path string) {
	shader := s.load(path, shaderport.Options{})
	for i, pass := range shader.IR.Passes {
		name := fmt.Sprint(filepath.Base(path), " pass ", pass.Index)
		usual := s.stage(name, shader, i, scene.Settings{})
		values, fields := map[string][]float64{}, map[string]any{}
		for _, p := range shader.IR.Properties {
			if p.Range != nil {
				values[p.Name] = []float64{p.Default[0] + (p.Range[1]-p.Default[0])/4}
				fields[strings.ReplaceAll(p.Name, "_", "")] = values[p.Name][0]
			}
		}
		changed := s.stage(name+", changed", shader, i, scene.Settings{Values: values})
		changed.Values, changed.unlike = fields, usual
	}
}

func texel(r, g, b, a uint8, layers int) image.Image {
	return &image.NRGBA{Pix: slices.Repeat([]byte{r, g, b, a}, layers), Stride: 4, Rect: image.Rect(0, 0, 1, layers)}
}

func stripes(width, height int, alpha func(x int) uint8) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		picture.SetNRGBA(x, y, color.NRGBA{uint8(255 * x / width), uint8(255 * y / height), uint8(x / 5 % 2 * 200), alpha(x)})
	}
	return picture
}

func opaque(int) uint8        { return 255 }
func translucent(x int) uint8 { return uint8(150 + x/2) }

func (s *studio) stageSprites() {
	sprite := s.load("testdata/shaders/Sprite.shader", shaderport.Options{})
	picture := stripes(36, 24, func(x int) uint8 { return uint8(255 * x / 35) })
	tinted := scene.Settings{VertexColor: &[4]float64{1, 0.6, 0.8, 0.7}, Textures: map[string]image.Image{"_MainTex": picture}}
	for pass := range sprite.IR.Passes {
		upright := s.stage(fmt.Sprint("a translucent sprite, pass ", pass), sprite, pass, tinted)
		upright.UsualWay = pass == 0 // it rounds faint colours down, which only blending by alpha hides
		if pass < 2 {
			// This angle leaves the corners on whole pixels, where DrawImage does not move them.
			turned := s.again(upright, "turned", func(c *shot) {
				c.Turn, c.SourceOver, c.UsualWay, c.Quad = math.Atan2(3, 4), true, true, image.Rect(50, 5, 100, 85)
			})
			turned.want = s.again(turned, "by DrawImage", func(c *shot) { c.Plain = true })
		}
	}
	lens := s.stage("a round lens, turned", s.load(example("Lens"), shaderport.Options{}), 0, scene.Settings{})
	lens.Turn = 0.61

	hole := s.load(example("BlackHole"), shaderport.Options{})
	s.stage("a small source", hole, 0, scene.Settings{Textures: map[string]image.Image{"_MainTex": stripes(64, 50, opaque)}})
	s.stage("the game's time", hole, 0, scene.Settings{Time: new(0.25)}).Time = nil
	s.stage("in place", hole, 0, scene.Settings{Textures: map[string]image.Image{"_MainTex": stripes(150, 90, translucent)}}).InPlace = true
}

func (s *studio) stageChain() {
	blur := s.load(example("Blur"), shaderport.Options{})
	source := stripes(150, 90, translucent)
	first := s.stage("a chain's first step", blur, 0, scene.Settings{Textures: map[string]image.Image{"_MainTex": source}})
	between, err := reference.Render(s.Context(), first.draw)
	must(s.T, err)
	both := s.stage("a chain with translucent pixels", blur, 1, scene.Settings{Textures: map[string]image.Image{"_MainTex": between}})
	both.Effects, both.Source = append(slices.Clone(first.Effects), both.Effects...), first.Source
	s.again(both, "in place", func(c *shot) { c.InPlace = true })
	s.again(both, "by hand", func(c *shot) { c.ByHand = true })
	s.again(both, "premultiplied between", func(c *shot) { c.ByHand, c.Premultiply = true, true })
}

func (s *studio) stageKinds() {
	kinds := s.load("testdata/shaders/Kinds.shader", shaderport.Options{})
	s.stage("stand-ins", kinds, 0, scene.Settings{Textures: map[string]image.Image{
		"_MainTex": texel(128, 128, 128, 128, 1), "_Black": texel(0, 0, 0, 0, 1), "_Sky": texel(128, 128, 128, 128, 6), "_Volume": texel(255, 255, 255, 255, 1),
	}})
	s.stage("every kind of uniform", kinds, 0, scene.Settings{Values: map[string][]float64{
		"_Count": {-7}, "_Mask": {0xc0000000}, "_On": {1}, "_Flips": {0, 1}, "_Draw": {0.6}, "_Weights": {0.2, 0.4, 0.9},
		"_Points": {0, 0.1, 0.7, 0.3}, "_Turn": {0, 0.8, 0.1, 0}, "_Lamp": {0.1, 0.5, 0.9},
	}}).Values = map[string]any{
		"Count": -7, "Mask": 0xc0000000, "On": true, "Flips": []int{0, 1}, "Draw_2": 0.6, "Weights": []float64{0.2, 0.4, 0.9},
		"Points": [][]float64{{0, 0.1}, {0.7, 0.3}}, "Turn": []float64{0, 0.8, 0.1, 0}, "LampAt": []float64{0.1, 0.5}, "LampPower": 0.9,
	}

	linear := s.load("testdata/shaders/Linear.shader", shaderport.Options{})
	s.stage("a linear default", linear, 0, scene.Settings{})
	s.stage("a linear colour", linear, 0, scene.Settings{Values: map[string][]float64{"_Tint": {0.3, 0.6, 0.9, 1}}}).Values["Tint"] = []float64{0.3, 0.6, 0.9, 1}

	usual := s.stage("the default variant", s.load("testdata/shaders/Water.shader", shaderport.Options{}), 0, scene.Settings{})
	other := s.stage("another variant", s.load("testdata/shaders/Water.shader", shaderport.Options{
		Options: parser.Options{Keywords: []string{"WAVES_HIGH"}, Values: map[string][]float64{"_Foam": {0}}},
	}), 0, scene.Settings{})
	other.Values["Keywords"], other.unlike = map[string]any{"Foam": false, "Waves": "WAVES_HIGH"}, usual
}

// engineShader shows every number that ir.EngineValue knows, on a mesh and as a post effect.
func engineShader(t *testing.T) string {
	names := map[string]bool{"_CameraDepthTexture_TexelSize": true}
	for _, word := range regexp.MustCompile(`"(\w+)"`).FindAllStringSubmatch(read(t, filepath.Join(testkit.Root(), "ir", "engine.go")), -1) {
		if ir.EngineValue(word[1]) != "" && !strings.HasSuffix(word[1], "_TexelSize") && word[1] != ir.LayersSuffix {
			names[word[1]] = true
		}
	}
	var declarations string
	var rows []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if meaning := ir.EngineValue(name); strings.Contains(meaning, "inverse") || strings.Contains(meaning, "matrix") {
			declarations, rows = declarations+"float4x4 "+name+";\n", append(rows, name+"[0]", name+"[1]", name+"[2]", name+"[3]")
		} else {
			declarations, rows = declarations+"float4 "+name+";\n", append(rows, name)
		}
	}
	pass := "Pass { %s HLSLPROGRAM\n#pragma vertex %s\n#pragma fragment frag\nENDHLSL }\n"
	return fmt.Sprintf(`Shader "Engine" { SubShader { HLSLINCLUDE
		%s
		struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };
		v2f onMesh(float4 p : POSITION, float2 uv : TEXCOORD0) { v2f o = { mul(unity_MatrixVP, mul(unity_ObjectToWorld, p)), uv }; return o; }
		v2f vert_img(float4 p : POSITION, float2 uv : TEXCOORD0) { return onMesh(p, uv); }
		float4 frag(v2f i) : SV_Target {
			float4 rows[] = { %s };
			float x = rows[(int)(i.uv.y * %d)][(int)(i.uv.x * 4)];
			return float4(0.5 + 0.5 * sin(float2(1, 9) * clamp(x, -99, 99)), atan(x / 500) / 4 + 0.5, 1);
		}
		ENDHLSL
		%s%s } }`, declarations, strings.Join(rows, ", "), len(rows), fmt.Sprintf(pass, "ZTest Always", "onMesh"), fmt.Sprintf(pass, "", "vert_img"))
}

func (s *studio) stageEngine(path string) {
	engine := s.load(path, shaderport.Options{})
	camera := scene.Camera{Position: [3]float64{1, 2, -3}, Distance: 4, FieldOfView: 45, Near: 0.5, Far: 80}
	for pass := range engine.IR.Passes {
		name := fmt.Sprint("the engine's values, pass ", pass)
		s.stage(name, engine, pass, scene.Settings{})
		s.stage(name+", another camera", engine, pass, scene.Settings{Camera: camera}).Camera = &camera
	}
}

// play builds the game, runs it on a display of its own, and returns what it printed.
func (s *studio) play() string {
	table := "package main\n\nimport \"game/kage\"\n\nvar effects = map[string]func() kage.Effect{\n"
	generated, _ := filepath.Glob(filepath.Join(s.dir, "kage", "*.go"))
	for _, name := range constructors(s.T, generated...) {
		table += fmt.Sprintf("\t%q: func() kage.Effect { return kage.%[1]s() },\n", name)
	}
	shots, err := json.Marshal(s.shots)
	must(s.T, err)
	for name, text := range map[string]string{"effects.go": table + "}\n", "main.go": read(s.T, "testdata/game/main.go"), "shots.json": string(shots)} {
		must(s.T, files.Write(filepath.Join(s.dir, name), []byte(text)))
	}
	run(s.T, s.dir, nil, "go", "build", "-ldflags=-s", "-o", "game")

	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp")
	output, err := server.StdoutPipe()
	must(s.T, err)
	must(s.T, server.Start())
	defer server.Wait()
	defer server.Process.Signal(syscall.SIGTERM)
	display, err := bufio.NewReader(output).ReadString('\n')
	must(s.T, err)
	printed := run(s.T, s.dir, []string{"DISPLAY=:" + strings.TrimSpace(display)}, "./game")
	for i, shot := range s.shots {
		picture, err := files.DecodePicture([]byte(read(s.T, filepath.Join(s.dir, fmt.Sprint("shot", i, ".png")))), scene.MaxSize)
		must(s.T, err)
		shot.picture = scene.Straight(picture)
	}
	return printed
}

func (s *shot) judge(t *testing.T) {
	if s.unlike != nil && verdict.Differing(s.unlike.picture, s.picture, verdict.Tolerance) < 100 {
		t.Error("the change does not show")
	}
	if s.want != nil {
		if n := verdict.Differing(s.want.picture, s.picture, verdict.Tolerance); n > 0 {
			t.Errorf("%d pixels differ from DrawImage's", n)
		}
		return
	}
	want, err := reference.Render(t.Context(), s.draw)
	must(t, err)
	oracle := verdict.Oracle{Picture: want, Rerun: reference.NewNoisy(s.draw).Run}
	v, err := oracle.Judge(t.Context(), s.picture, func(p image.Point) bool { return p.In(s.hidden) })
	must(t, err)
	if v.Unexplained > 0 || v.Loose > len(want.Pix)/4/100 {
		t.Errorf("%d pixels are wrong and %d prove nothing; the worst is %+v", v.Unexplained, v.Loose, v.Worst)
	}
}

func example(name string) string { return filepath.Join(testkit.Root(), "examples", name+".shader") }

func TestAGameDrawsTheReferencesPictures(t *testing.T) {
	s := &studio{T: t, dir: newModule(t)}
	examples, _ := filepath.Glob(example("*"))
	engine := testkit.Write(t, "Engine.shader", engineShader(t))
	convert(t, shaderport.ConvertOptions{OutDir: s.dir, AllVariants: true}, append(examples, "testdata/shaders", engine)...)
	for _, path := range examples {
		s.stageExample(path)
	}
	s.stageSprites()
	s.stageChain()
	s.stageKinds()
	s.stageEngine(engine)
	printed := s.play()
	for _, shot := range s.shots {
		if !shot.Plain {
			t.Run(shot.name, shot.judge)
		}
	}
	for _, want := range []string{"allocations 0 0\n", "viewport 0.125 0.9375\n", "colour [1 0 0 0.2]\n", "depth {0 0 0 255} {255 255 255 255}\n"} {
		if !strings.Contains(printed, want) {
			t.Errorf("the game printed no %q, but:\n%s", want, printed)
		}
	}
}
