// Command gallery draws the pictures of docs/gallery.md. Run it from the top of the checkout.
package main

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"log"
	"path/filepath"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/files"
)

type textures = map[string]image.Image

func main() {
	sunset := render("internal/gallery/sunset.hlsl", shaderport.Options{Width: 640, Height: 360})
	save("source", sunset)
	for name, pictures := range map[string]textures{
		"BlackHole":           {"_MainTex": sunset},
		"Blur":                {"_MainTex": sunset},
		"ChromaticAberration": {"_BlitTexture": sunset},
		"CRT":                 {"_MainTex": sunset},
		"HeatHaze":            {"_CameraOpaqueTexture": sunset, "_NoiseTex": turbulence("Noise"), "_MaskTex": turbulence("Mask")},
		"Lens":                {"_BehindLens": sunset},
		"Shockwave":           {"_BlitTexture": sunset},
		"WaterRipple":         {"_CameraOpaqueTexture": sunset},
	} {
		save(name, render(filepath.Join("examples", name+".shader"), shaderport.Options{Textures: pictures}))
	}
}

func turbulence(entry string) image.Image {
	options := shaderport.Options{Width: 256, Height: 256}
	options.Entry = entry
	return render("internal/gallery/haze.hlsl", options)
}

func render(path string, options shaderport.Options) image.Image {
	shader, err := shaderport.Load(path, options)
	must(err)
	picture, err := shader.Render(context.Background())
	must(err)
	return picture
}

func save(name string, picture image.Image) {
	var encoded bytes.Buffer
	must(jpeg.Encode(&encoded, picture, &jpeg.Options{Quality: 85}))
	must(files.Write(filepath.Join("docs", "gallery", name+".jpg"), encoded.Bytes()))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
