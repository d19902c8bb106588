package scenefile

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/parser"
)

const metaSource = "guid: 00001e10\nTextureImporter:\n  textureType: 1\n  mipmaps: {enableMipMap: 1}\n  textureSettings:\n    filterMode: 2\n    wrapU: 3\n"

// everyCase returns a function that reads all of a scene, in a project that has the given material and .meta file.
func everyCase(f *testing.F) func(t *testing.T, scene, material, meta string) {
	var picture bytes.Buffer
	shader, diagnostics := parser.Load("a.shader", parser.Options{FS: testkit.InMemory("a.shader", shaderSource)})
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 3, 2))); err != nil || shader == nil {
		f.Fatal(err, diagnostics)
	}
	return func(t *testing.T, scene, material, meta string) {
		options := parser.Options{FS: testkit.InMemory("Assets/a.shader", shaderSource, "Assets/a.scene.toml", scene,
			"Assets/rock.mat", material, "Assets/rock.mat.meta", "guid: abc\n", "Assets/Art/noise.png", picture.String(), "Assets/Art/noise.png.meta", meta)}
		file, problem := Read("Assets/a.shader", "", options)
		if file == nil {
			if problem == nil || problem.File != "Assets/a.scene.toml" {
				t.Errorf("there is neither a scene nor an error that names it: %v", problem)
			}
			return
		}
		for _, name := range append([]string{DefaultCase}, file.Cases...) {
			if _, problem := file.Case(name, nil); problem != nil && problem.File != file.Path {
				t.Errorf("the error does not name the file: %v", problem)
			}
		}
		file.Verify(shader, options)
	}
}

func FuzzScene(f *testing.F) {
	read := everyCase(f)
	seeds := []string{fullScene, "version = 1\nmaterial = 'rock.mat'\n[cases.a]\ntime = 1e3\n[[cases.a.chain]]\npass = 0\n[cases.a.chain.inputs]\n_Noise = 'source'"}
	testkit.FuzzText(f, seeds, func(t *testing.T, text string) { read(t, text, materialSource, metaSource) })
}

func FuzzMaterial(f *testing.F) {
	read := everyCase(f)
	f.Add(materialSource, metaSource)
	f.Add("\nMaterial:\n  m_Parent: {guid: abc}\n  m_ShaderKeywords: FAST FANCY\n  m_SavedProperties: &a\n    m_Floats: [{_Amount: .5}, *a]\n", "guid: abc")
	f.Fuzz(func(t *testing.T, material, meta string) {
		read(t, "version = 1\nmaterial = 'rock.mat'", material, meta)
	})
}
