// Package scene is everything around a shader that decides its picture: the camera, the mesh, the uniforms,
// the textures and what is already drawn. The reference and every GPU draw the same scene.
package scene

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/ir/interp"
)

// Version names the default scene. Goldens record it, so any change to a default picture needs a new one.
const Version = 1

// The default size is no power of two, since Mesa hides differences at those.
const (
	DefaultWidth  = 300
	DefaultHeight = 170
	DefaultTime   = 1.0

	// MaxSize is the longest side of a picture or a texture.
	MaxSize = 8192
)

// Settings change the default scene.
type Settings struct {
	Width, Height int      // 0 for the size of the picture that a post effect is given, or else the default
	Time          *float64 // in seconds
	Values        map[string][]float64
	Textures      map[string]image.Image // the layers of one that has them lie from top to bottom
	VertexColor   *[4]float64            // white if nil
	Camera        Camera                 // zero for DefaultCamera
	Step          string                 // names the step of a chain, fit for a file name; "" outside one
	Tilted        bool                   // turns the quad away from the camera
	Shape         Shape
}

// Scene is one case of one shader. It is safe for concurrent use.
type Scene struct {
	Settings
	Shader *ir.Shader

	pictures *sync.Map       // the textures made so far, shared with the scenes derived from this one
	grabbed  *interp.Texture // what earlier passes drew, if it takes the backdrop's place in a GrabPass
	adapt    func(*ir.Texture, *interp.Texture) *interp.Texture
	behind   image.Image // the user's own backdrop

	screen *Scene          // the scene itself, or the one whose chain it is a step of
	under  *interp.Texture // what a step's render texture holds, in the backdrop's place
}

// New sets a scene up, or says which setting is wrong.
func New(shader *ir.Shader, settings Settings) (*Scene, error) {
	s := &Scene{Settings: settings, Shader: shader, pictures: new(sync.Map)}
	s.Camera, s.screen = cmp.Or(s.Camera, DefaultCamera), s
	var screen image.Image
	for _, pass := range shader.Passes {
		usage := pass.Program.Usage()
		for _, sampler := range usage.Samplers {
			t, given := sampler.Texture, s.Textures[sampler.Texture.Name]
			if given == nil {
				continue
			}
			if err := checkShape(t, given.Bounds().Size()); err != nil {
				return nil, err
			}
			if t.Role == ir.SceneColor {
				s.behind = given
			}
			if t.Role == ir.SceneColor || t.Role == ir.SourceTexture {
				screen = given
			}
		}
	}
	if s.Width == 0 && s.Height == 0 {
		if s.Width, s.Height = DefaultWidth, DefaultHeight; screen != nil {
			s.Width, s.Height = screen.Bounds().Dx(), screen.Bounds().Dy()
		}
	}
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > MaxSize {
		return nil, fmt.Errorf("a picture's sides must be from 1 to %d, not %dx%d", MaxSize, s.Width, s.Height)
	}
	return s, nil
}

func checkShape(t *ir.Texture, size image.Point) error {
	switch {
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSize:
		return fmt.Errorf("the sides of texture %s must be from 1 to %d, not %dx%d", t.Name, MaxSize, size.X, size.Y)
	case t.Dim == ir.TextureCube && size.Y != 6*size.X:
		return fmt.Errorf("%s is a cube, so its picture must be six squares from top to bottom: +x, -x, +y, -y, +z, -z", t.Name)
	case t.Dim != ir.Texture2D && size.Y%size.X != 0:
		return fmt.Errorf("%s has layers, so its picture must be squares from top to bottom", t.Name)
	}
	return nil
}

// At returns the scene at another time.
func (s *Scene) At(seconds float64) *Scene {
	c := *s
	c.Time = &seconds
	return &c
}

// Tilt returns the scene with its quad turned away from the camera.
func (s *Scene) Tilt() *Scene {
	c := *s
	c.Tilted = true
	return &c
}

// Grabbing returns the scene in which a GrabPass sees the picture.
func (s *Scene) Grabbing(picture *image.NRGBA) *Scene {
	c := *s
	c.grabbed = fromImage(picture, ir.Texture2D, false)
	return &c
}

// Adapted returns the scene with each texture passed through adapt.
func (s *Scene) Adapted(adapt func(*ir.Texture, *interp.Texture) *interp.Texture) *Scene {
	c := *s
	c.adapt = adapt
	return &c
}

// Seconds returns the scene's time.
func (s *Scene) Seconds() float64 { return *cmp.Or(s.Time, new(DefaultTime)) }

// Draw is one pass in its scene.
type Draw struct {
	*Scene
	Pass *ir.Pass
}

// Value returns the numbers of a setting: the user's, else the engine's, else the default. Nil stands for zeros.
func (d Draw) Value(source ir.Source) []float64 {
	fallback := d.engineValue(source.Name)
	if fallback == nil {
		fallback = d.Shader.Default(source)
	}
	given, ok := d.Values[source.Name]
	if !ok {
		return fallback
	}
	given = d.Shader.AsFed(source.Name, given)
	// Numbers that are left out keep their defaults, so that three make a colour.
	return append(given[:len(given):len(given)], fallback[min(len(given), len(fallback)):]...)
}

func (d Draw) engineValue(name string) []float64 {
	t, w, h := d.Seconds(), float64(d.Width), float64(d.Height)
	const frameTime = 1.0 / 60
	switch name {
	case "_Time":
		return []float64{t / 20, t, 2 * t, 3 * t}
	case "_SinTime":
		return []float64{math.Sin(t / 8), math.Sin(t / 4), math.Sin(t / 2), math.Sin(t)}
	case "_CosTime":
		return []float64{math.Cos(t / 8), math.Cos(t / 4), math.Cos(t / 2), math.Cos(t)}
	case "_TimeParameters":
		return []float64{t, math.Sin(t), math.Cos(t), 0}
	case "unity_DeltaTime":
		return []float64{frameTime, 1 / frameTime, frameTime, 1 / frameTime}
	case ir.ScreenParams, "_ScaledScreenParams":
		return []float64{w, h, 1 + 1/w, 1 + 1/h}
	case "_ScreenSize", "_BlitTextureSize":
		return []float64{w, h, 1 / w, 1 / h}
	}
	if texture, ok := strings.CutSuffix(name, "_TexelSize"); ok {
		size := d.sizeOf(texture)
		return []float64{1 / float64(size.Width), 1 / float64(size.Height), float64(size.Width), float64(size.Height)}
	}
	if texture, ok := strings.CutSuffix(name, ir.LayersSuffix); ok && d.used(texture) != nil {
		return []float64{float64(d.sizeOf(texture).Depth)}
	}
	return d.cameraValue(name)
}

func (d Draw) used(name string) *ir.Texture {
	for _, s := range d.Pass.Program.Usage().Samplers {
		if s.Texture.Name == name {
			return s.Texture
		}
	}
	return nil
}

// sizeOf also answers for a texture that the pass never samples.
func (d Draw) sizeOf(name string) interp.Texture {
	if t := d.used(name); t != nil {
		return *d.Texture(t)
	}
	if given := d.Textures[name]; given != nil {
		return interp.Texture{Width: given.Bounds().Dx(), Height: given.Bounds().Dy()}
	}
	if d.Pass.Mesh.FullScreen() || strings.HasPrefix(name, "_Camera") || name == "_GrabTexture" {
		return interp.Texture{Width: d.screen.Width, Height: d.screen.Height}
	}
	return interp.Texture{Width: materialWidth, Height: materialHeight}
}
