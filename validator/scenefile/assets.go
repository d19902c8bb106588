package scenefile

import (
	"errors"
	"image"
	"regexp"
	"strings"
	"sync"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

// assets reads what a scene names, from the shader's project. Cases share what has been read.
type assets struct {
	shader  string
	options parser.Options

	mu       sync.Mutex
	pictures map[string]image.Image
	byGUID   map[string]string // nil until a material needs it
	hugeMeta string            // a .meta file that was too large to give its guid
}

func (a *assets) read(path string, limit int64) ([]byte, error) {
	project := parser.OpenAssets(a.shader, a.options)
	defer project.Close()
	return project.Read(path, limit)
}

func unreadable(at node, path string, cause any) *diag.Diagnostic {
	return at.files.New(diag.Unreadable, at.pos, "cannot read %s: %v", path, cause)
}

func (a *assets) text(path string, at node) string {
	data, err := a.read(path, maxAssetSize)
	if err != nil {
		panic(unreadable(at, path, err))
	}
	return plainText(data)
}

func (a *assets) picture(path string, at node) image.Image {
	if a.pictures[path] == nil {
		data, err := a.read(path, maxPictureSize)
		if err == nil {
			a.pictures[path], err = files.DecodePicture(data, scene.MaxSize)
		}
		if err != nil {
			panic(unreadable(at, path, err))
		}
	}
	return a.pictures[path]
}

// find returns the path of the asset whose .meta file has the guid, or "".
func (a *assets) find(guid string, at node) string {
	if a.byGUID == nil {
		a.byGUID = map[string]string{}
		project := parser.OpenAssets(a.shader, a.options)
		defer project.Close()
		guidLine := regexp.MustCompile(`(?m)^guid: *(\w+)`)
		project.Walk(func(path string) bool {
			if asset, ok := strings.CutSuffix(path, ".meta"); ok {
				meta, err := project.Read(path, maxAssetSize) // one that cannot be read names nothing
				if errors.Is(err, parser.TooLargeError(maxAssetSize)) {
					a.hugeMeta = path
				}
				if match := guidLine.FindSubmatch(meta); match != nil && a.byGUID[string(match[1])] == "" {
					a.byGUID[string(match[1])] = asset
				}
			}
			return true
		})
	}
	if a.byGUID[guid] == "" && a.hugeMeta != "" {
		panic(unreadable(at, a.hugeMeta+", which may have the guid "+guid, parser.TooLargeError(maxAssetSize)))
	}
	return a.byGUID[guid]
}
