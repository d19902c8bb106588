package gohost

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

const (
	supportFile = "shaderport.go"
	ebitenPath  = `"github.com/hajimehoshi/ebiten/v2"`
)

//go:embed _support/*.go
var supportSources embed.FS

// supportCode is the files of _support as one, from its imports on.
type supportCode struct {
	text     string
	declared []string
}

var support = sync.OnceValue(func() (s supportCode) {
	var imports []string
	paths, _ := fs.Glob(supportSources, "*/*.go")
	for _, path := range paths {
		text, _ := supportSources.ReadFile(path)
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if err != nil {
			panic(err)
		}
		for _, spec := range file.Imports {
			if spec.Path.Value != ebitenPath {
				imports = append(imports, spec.Path.Value)
			}
		}
		s.text += string(text[file.Decls[0].End()-file.FileStart+1:])
		s.declared = append(s.declared, declarations(file)...)
	}
	slices.Sort(imports)
	s.text = importBlock(slices.Compact(imports)...) + s.text
	return s
})

// Prepare reads the support code, which the first Bind would otherwise wait for.
func Prepare() { support() }

func importBlock(standard ...string) string {
	if len(standard) == 0 {
		return "import " + ebitenPath + "\n"
	}
	return "import (\n\t" + strings.Join(standard, "\n\t") + "\n\n\t" + ebitenPath + "\n)\n"
}

// declarations lists the names that a file adds to its package.
func declarations(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}
