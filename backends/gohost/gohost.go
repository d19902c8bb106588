// Package gohost writes the Go files that bind Kage translations for Ebitengine.
//
// Each pass gets a file of its own. What they share is the package in _support, which goes into each folder as one file.
package gohost

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strings"

	"github.com/shaderport/shaderport/backends"
)

// Pass is one pass of a shader.
type Pass struct {
	Shader   string    // the name of the shader's file, less the extension
	Stem     string    // the path of the pass's files under the root, less the keywords and the extension
	Alone    bool      // the shader has no other pass
	Variants []Variant // the default one first
}

// Variant is a pass's translation for one choice of keywords.
type Variant struct {
	Stem string
	*backends.Translation
}

// File is a file to write.
type File struct {
	Path   string
	Text   []byte
	Shared bool // every pass in the package gives the same one
}

// Packages knows the Go packages under one folder. It gives out names in the order in which it is asked, from one goroutine.
type Packages struct {
	Root string
	Name string // of every package; "" to find each one's

	folders map[string]*folder
}

// CheckName refuses a name that a package cannot have.
func CheckName(name string) error {
	if !token.IsIdentifier(name) || name == "_" || name == "init" || name == "documentation" {
		return fmt.Errorf("%q cannot be the name of a Go package", name)
	}
	return nil
}

// Bind returns the files to write, in order: those that the package needs, and then the pass's own.
func (p *Packages) Bind(pass Pass) (files []File, err error) {
	f, err := p.folder(p.dirOf(pass.Stem))
	if err != nil {
		return nil, err
	}
	name := pass.typeName()
	add := func(stem, name string, b *binding) {
		if err == nil {
			var file File
			file, err = f.add(p.Root, stem, name, pass.Alone, b)
			files = append(files, file)
		}
	}
	if all, agree := bind(pass.Variants); agree {
		add(pass.Stem, name, all)
	} else { // no one struct fits them all
		for _, v := range pass.Variants {
			alone, _ := bind([]Variant{v})
			add(v.Stem, name+keywordName(v.Manifest.ActiveKeywords()...), alone)
		}
	}
	if err != nil {
		return nil, err
	}
	return append(f.shared(), files...), nil
}

// MadeFrom returns the paths of the Go files that were generated from a stem, in a package that Bind has added to.
func (p *Packages) MadeFrom(stem string) (paths []string) {
	f := p.folders[p.dirOf(stem)]
	if f == nil {
		return nil
	}
	for _, file := range f.byHeader[strings.ToLower(headerFor(f.pathTo(p.Root, stem)))] {
		paths = append(paths, filepath.Join(f.dir, file.name))
	}
	return paths
}

func (p *Packages) dirOf(stem string) string {
	return filepath.Join(p.Root, importable(filepath.Dir(stem)))
}

func (p Pass) typeName() string {
	name, m := exported(p.Shader, "Shader"), &p.Variants[0].Manifest
	switch own := keywordName(m.PassName); {
	case p.Alone:
		return name
	case own != "":
		return name + own
	}
	return fmt.Sprint(name, "Pass", m.Pass)
}

func (p *Packages) folder(dir string) (*folder, error) {
	if p.folders[dir] == nil {
		f, err := readFolder(dir, p.Name)
		if err != nil {
			return nil, err
		}
		if p.folders == nil {
			p.folders = map[string]*folder{}
		}
		p.folders[dir] = f
	}
	return p.folders[dir], nil
}
