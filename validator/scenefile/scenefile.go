// Package scenefile reads and writes scene files: the TOML that sets a shader's cases up. docs/scenes.md has the format.
package scenefile

import (
	"bytes"
	"image"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
	"github.com/shaderport/shaderport/parser"
	"github.com/shaderport/shaderport/validator/scene"
)

const (
	// Version is the newest version of the format.
	Version = 1

	// DefaultCase is what the file says outside its named cases.
	DefaultCase = "default"
)

// The limits that docs/limits.md states.
const (
	maxTextSize    = 1 << 20
	maxAssetSize   = 8 << 20
	maxPictureSize = 256 << 20
	maxCases       = 64
	maxSteps       = 64
)

// Case is what a scene file says of one case. What it leaves out is zero.
type Case struct {
	scene.Settings
	Geometry parser.Geometry
	Linear   bool
	Keywords []string
	Samplers map[string]parser.Sampling
	Chain    []scene.Step
}

// File is one shader's scene file. It is safe for concurrent use.
type File struct {
	Path  string
	Cases []string // the named ones, in the file's order

	root   node
	drafts map[string]*draft
	names  []name
	assets *assets
}

const extension = ".scene.toml"

// Beside returns the path of the scene file that a shader takes unasked.
func Beside(shader string) string {
	return strings.TrimSuffix(shader, filepath.Ext(shader)) + extension
}

// findBeside returns that file as it is spelled, or "". Windows and macOS ignore letter case, so every system does.
func findBeside(shader string, tree files.Tree) string {
	if tree.Has(Beside(shader)) {
		return Beside(shader)
	}
	for _, path := range tree.Namesakes(Beside(shader)) {
		if owner := path[:len(path)-len(extension)] + filepath.Ext(shader); owner == shader || !tree.Has(owner) {
			return path
		}
	}
	return ""
}

// Read reads the scene file at path, or with no path the one beside the shader. The result is nil if there is none.
func Read(shader, path string, options parser.Options) (f *File, problem *diag.Diagnostic) {
	a := &assets{shader: shader, options: options, pictures: map[string]image.Image{}}
	var data []byte
	var err error
	if path == "" {
		if path = findBeside(shader, options.Tree()); path == "" {
			return nil, nil
		}
		data, err = a.read(path, maxTextSize)
	} else if opened, unopened := options.Tree().Open(path); unopened != nil {
		err = unopened
	} else {
		data, err = parser.ReadAtMost(opened, maxTextSize)
	}
	if err != nil {
		return nil, diag.At(diag.Unreadable, diag.Location{File: path}, "cannot read the scene: %v", files.Cause(err))
	}
	f = &File{Path: path, drafts: map[string]*draft{}, assets: a}
	if problem := diag.Catch(func() { f.read(plainText(data)) }); problem != nil {
		return nil, problem
	}
	return f, nil
}

// plainText drops a byte order mark and carriage returns. What it cannot decode is left for a parser to refuse.
func plainText(data []byte) string {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = decoded
	}
	return string(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
}

func (f *File) read(text string) {
	f.root = parse(f.Path, text)
	// The version comes first: a newer file may have keys that mean nothing here.
	version := f.root.get("version")
	if !version.given() {
		panic(version.problem("the scene has no version").WithHint("start it with: version = 1"))
	}
	if n := as[int64](version, "a whole number"); n > Version {
		panic(version.problem("this scene is of version %d, and this shaderport reads up to %d", n, Version).WithHint("upgrade shaderport"))
	} else {
		version.require(n > 0, "at least 1")
	}
	base := f.newDraft()
	readers := base.readers()
	readers["version"], readers["cases"] = func(node) {}, func(node) {}
	f.root.fields(readers)
	f.drafts[DefaultCase] = base.finish()
	if cases := f.root.get("cases"); cases.given() {
		for _, c := range cases.entries() {
			f.readCase(c, base.clone())
		}
	}
}

func (f *File) readCase(n node, d *draft) {
	// Case names become parts of file names, on file systems that ignore case too.
	if valid, _ := regexp.MatchString(`^[a-z][a-z0-9_-]{0,39}$`, n.key); !valid {
		panic(n.problem("%q cannot name a case", n.key).WithHint("start with a letter, and use up to 40 of a to z, 0 to 9, - and _"))
	}
	if taken, _ := regexp.MatchString(`^(default|exposed|tilted|back|(step|values-)[0-9]+)$`, n.key); taken {
		panic(n.problem("%q names a case that shaderport makes itself", n.key).WithHint("choose another name"))
	}
	if len(f.Cases) == maxCases {
		panic(n.files.New(diag.Limit, n.pos, "a scene may have at most %d cases", maxCases))
	}
	n.fields(d.readers())
	f.Cases, f.drafts[n.key] = append(f.Cases, n.key), d.finish()
}

// Case returns a case, with its material and its pictures read. Those in replaced are left unread.
func (f *File) Case(name string, replaced map[string]image.Image) (c Case, problem *diag.Diagnostic) {
	d := f.drafts[name]
	if d == nil {
		return c, f.root.get("cases").problem("the scene has no case %q", name).WithHint(choices(name, "cases", maps.Keys(f.drafts)))
	}
	d = d.clone()
	d.Keywords, d.Textures = slices.Clone(d.Keywords), map[string]image.Image{}
	problem = diag.Catch(func() {
		f.assets.mu.Lock()
		defer f.assets.mu.Unlock()
		if d.material.given() {
			d.applyMaterial(replaced)
		}
		for _, texture := range slices.Sorted(maps.Keys(d.pictures)) {
			if file := d.pictures[texture]; replaced[texture] == nil {
				d.Textures[texture] = f.assets.picture(f.resolve(file), file)
			}
		}
	})
	return d.Case, problem
}

// resolve returns the path that a value names, from the scene file's folder.
func (f *File) resolve(n node) string {
	path := filepath.FromSlash(strings.ReplaceAll(n.text(), `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.Path), path)
}
