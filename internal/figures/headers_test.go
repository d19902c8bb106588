package figures

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/ir"
	"github.com/shaderport/shaderport/validator/reference"
	"github.com/shaderport/shaderport/validator/scene"
	"github.com/shaderport/shaderport/validator/verdict"
)

// realHeaders reads SHADERPORT_UNITY_HEADERS: entries such as "urp@202230=DIR:DIR", with semicolons between them.
func realHeaders(t *testing.T) (sets []headerSet) {
	for entry := range strings.SplitSeq(testkit.Env(t, "SHADERPORT_UNITY_HEADERS"), ";") {
		name, dirs, _ := strings.Cut(entry, "=")
		pipeline, version, _ := strings.Cut(name, "@")
		sets = append(sets, headerSet{pipeline, version, filepath.SplitList(dirs)})
	}
	return sets
}

type headerSet struct {
	pipeline, version string
	dirs              []string
}

// samePictures judges each pass as drawn with Unity's headers against the same pass with ours.
func samePictures(t *testing.T, ours, theirs *shaderport.Shader) error {
	for i, pass := range ours.IR.Passes {
		if other := theirs.IR.Passes[i].Mesh; other != pass.Mesh {
			fmt.Printf("  %s: not compared: Unity's header expects another mesh, %s\n", filepath.Base(ours.Path), other)
			continue
		}
		for _, tilted := range []bool{false, true} {
			draw := func(s *ir.Shader) (scene.Draw, *image.NRGBA, error) {
				set, _ := scene.New(s, scene.Settings{Width: corpusWidth, Height: corpusHeight, Tilted: tilted})
				d := scene.Draw{Scene: set, Pass: s.Passes[i]}
				picture, err := reference.Render(t.Context(), d)
				return d, picture, err
			}
			d, want, err := draw(ours.IR)
			if err != nil || tilted && pass.Mesh.FullScreen() {
				continue
			}
			_, got, err := draw(theirs.IR)
			if err != nil {
				return err
			}
			if v, err := (&verdict.Oracle{Picture: want, Rerun: reference.NewNoisy(d).Run}).Judge(t.Context(), got, nil); err != nil {
				return err
			} else if v.Unexplained > 0 {
				return fmt.Errorf("pass %d differs in %d pixels, such as %+v", pass.Index, v.Unexplained, *v.Worst)
			}
		}
	}
	return nil
}

func TestRealHeaders(t *testing.T) {
	rows := effects(corpus(t))
	for _, set := range realHeaders(t) {
		for _, platform := range []ir.Platform{ir.OpenGL, ir.Direct3D} {
			var same, loads share
			for _, r := range rows {
				options := r.options()
				options.Platform, options.Defines = platform, []string{"UNITY_VERSION=" + set.version}
				ours, err := shaderport.Load(r.path, options)
				if err != nil || r.pipeline != set.pipeline {
					continue
				}
				options.IncludeDirs = set.dirs
				theirs, err := shaderport.Load(r.path, options)
				loads.add(filepath.Base(r.path), err)
				if err == nil {
					same.add(filepath.Base(r.path), samePictures(t, ours, theirs))
				}
			}
			name := fmt.Sprintf("%s %s on %s", set.pipeline, set.version, platform)
			loads.require(t, name+", load with Unity's headers", 85) // the rest are written for another version
			same.require(t, name+", same picture", 100)
		}
	}
}
