// Command game draws the shots in shots.json with the generated Go files, and saves each as a PNG.
package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"game/kage"
)

// shot is the test's type of the same name.
type shot struct {
	Effects  []string
	Values   json.RawMessage
	Textures map[string]string
	Source   string
	Backdrop string
	Quad     image.Rectangle
	Turn     float64
	Color    [4]float32
	Time     *float64
	Camera   *kage.Camera

	InPlace, UsualWay, SourceOver, Plain, ByHand, Premultiply bool
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func decode(path string) image.Image {
	file, err := os.Open(path)
	check(err)
	defer file.Close()
	picture, err := png.Decode(file)
	check(err)
	return picture
}

// cutOut copies an image into a sheet, among loud neighbours.
func cutOut(img *ebiten.Image, unmanaged bool) *ebiten.Image {
	at := img.Bounds().Add(image.Pt(14, 6))
	sheet := ebiten.NewImageWithOptions(image.Rect(0, 0, at.Max.X+8, at.Max.Y+8), &ebiten.NewImageOptions{Unmanaged: unmanaged})
	sheet.Fill(color.RGBA{R: 255, B: 255, A: 255})
	op := &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	op.GeoM.Translate(14, 6)
	sheet.DrawImage(img, op)
	return sheet.SubImage(at).(*ebiten.Image)
}

func (s *shot) effect(name string) kage.Effect {
	effect := effects[name]()
	check(json.Unmarshal(s.Values, effect))
	for texture, path := range s.Textures {
		field := reflect.ValueOf(effect).Elem().FieldByNameFunc(func(name string) bool {
			return strings.EqualFold(name, strings.ReplaceAll(texture, "_", ""))
		})
		if texture == "_CameraDepthTexture" {
			field.Set(reflect.ValueOf(kage.LoadDepth(decode(path))))
		} else {
			field.Set(reflect.ValueOf(cutOut(kage.LoadTexture(decode(path)), false)))
		}
	}
	return effect
}

func (s *shot) draw() *image.NRGBA {
	dst := cutOut(kage.LoadTexture(decode(s.Backdrop)), true) // an even origin keeps derivatives on the reference's quads
	var src *ebiten.Image
	op := &kage.DrawOptions{Time: s.Time, SourceOver: s.SourceOver, Camera: s.Camera}
	size := s.Quad.Size()
	if s.Source != "" {
		load := kage.LoadSprite
		if s.UsualWay {
			load = ebiten.NewImageFromImage
		}
		src = cutOut(load(decode(s.Source)), false)
		size = src.Bounds().Size()
	} else {
		op.Size = size
	}
	op.GeoM.Translate(-float64(size.X)/2, -float64(size.Y)/2)
	op.GeoM.Scale(float64(s.Quad.Dx())/float64(size.X), float64(s.Quad.Dy())/float64(size.Y))
	op.GeoM.Rotate(s.Turn)
	at := s.Quad.Add(dst.Bounds().Min)
	op.GeoM.Translate(float64(at.Min.X+at.Max.X)/2, float64(at.Min.Y+at.Max.Y)/2)
	op.ColorScale.Scale(s.Color[0], s.Color[1], s.Color[2], 1)
	op.ColorScale.ScaleAlpha(s.Color[3])
	if s.InPlace {
		dst = cutOut(kage.LoadTexture(decode(s.Source)), true)
		src, op = dst, &kage.DrawOptions{Time: s.Time}
	}
	var passes []kage.Effect
	for _, name := range s.Effects {
		passes = append(passes, s.effect(name))
	}
	switch {
	case s.Plain:
		dst.DrawImage(src, &ebiten.DrawImageOptions{GeoM: op.GeoM, ColorScale: op.ColorScale})
	case s.ByHand:
		between := ebiten.NewImage(size.X, size.Y)
		passes[0].Draw(between, src, nil)
		if s.Premultiply {
			kage.Premultiply(between)
		}
		passes[1].Draw(dst, between, op)
	case len(passes) > 1:
		kage.Chain(dst, src, op, passes...)
	default:
		passes[0].Draw(dst, src, op)
	}
	picture := image.NewNRGBA(image.Rectangle{Max: dst.Bounds().Size()})
	dst.ReadPixels(picture.Pix)
	return picture
}

type game struct{ shots []shot }

func (g game) Update() error {
	if ebiten.Tick() < ebiten.DefaultTPS/4 {
		return nil
	}
	for i := range g.shots {
		file, err := os.Create(fmt.Sprint("shot", i, ".png"))
		check(err)
		check((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(file, g.shots[i].draw()))
		check(file.Close())
	}
	screen, sprite, hole := ebiten.NewImage(4, 4), ebiten.NewImage(4, 4), kage.NewBlackHole()
	inPlace := testing.AllocsPerRun(100, func() { hole.Draw(screen, screen, nil) })
	copying := testing.AllocsPerRun(100, func() { // Ebitengine allocates for each draw that it cannot merge with the last
		sprite.DrawImage(screen, nil)
		hole.Draw(screen, sprite, nil)
	})
	fmt.Println("allocations", testing.AllocsPerRun(100, func() { hole.Draw(screen, sprite, nil) }), max(0, inPlace-copying))
	u, v := kage.Viewport(10, 20, image.Rect(10, 20, 14, 28))
	fmt.Println("viewport", u, v)
	fmt.Println("colour", kage.RGBA(color.RGBA{R: 51, A: 51}))
	fmt.Println("depth", kage.DefaultCamera.DepthColor(0.3), kage.DefaultCamera.DepthColor(1000))
	return ebiten.Termination
}

func (game) Draw(*ebiten.Image)         {}
func (game) Layout(int, int) (int, int) { return 1, 1 }

func main() {
	var g game
	text, err := os.ReadFile("shots.json")
	check(err)
	check(json.Unmarshal(text, &g.shots))
	ebiten.SetWindowSize(32, 32)
	check(ebiten.RunGame(g))
}
