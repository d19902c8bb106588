package unity

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/parser/edit"
	"github.com/shaderport/shaderport/parser/preproc"
)

// quotedPath returns the path in an #include, or nil if it has none. One in angle brackets is put in quotes: Unity finds both alike.
func (g *program) quotedPath(hash *edit.Token) *edit.Token {
	written := edit.Span{First: hash.Next.Next, Last: hash.Line().Last}
	switch first := written.First; {
	case first.Directive != hash:
		return nil
	case first.Kind == preproc.Ident:
		panic(g.Files.New(diag.UnsupportedByTarget, first.Pos, "a macro names this include, so the file cannot be converted with the shader").
			WithHint("write the file's name in quotes, in each branch of an #if if there are several"))
	case first.Kind == '<':
		name, _, _ := strings.Cut(written.String()[len("<"):], ">")
		written.Replace(`"` + strings.TrimSpace(name) + `"`)
	case first.Kind != preproc.String:
		return nil
	}
	return written.First
}

// placeIncludes names the author's includes, and points each #include at the converted file.
func (p *port) placeIncludes() (includes []Include) {
	for grew := true; grew; {
		grew = false
		for _, f := range p.included {
			for _, inner := range f.includes {
				if inner.reshaped && !f.reshaped {
					f.reshaped, grew = true, true
				}
			}
		}
	}
	for _, f := range append(p.included[:len(p.included):len(p.included)], p.main) {
		for quoted, inner := range f.includes {
			relative, _ := filepath.Rel(path.Dir(p.placeOf(f)), p.placeOf(inner))
			quoted.Text = `"` + filepath.ToSlash(relative) + `"`
		}
	}
	for _, f := range p.included {
		includes = append(includes, Include{p.placeOf(f), f.text.String()})
	}
	return includes
}

// placeOf keeps a file's path under the root. One from above the root goes to the same folders inside it.
func (p *port) placeOf(f *file) string {
	place, err := filepath.Rel(p.Root, f.Path)
	if place = filepath.ToSlash(place); err != nil {
		place = filepath.Base(f.Path)
	}
	for strings.HasPrefix(place, "../") {
		place = place[len("../"):]
	}
	if f == p.main {
		return place
	}
	place = strings.TrimSuffix(place, path.Ext(place))
	if f.reshaped {
		place += map[bool]string{true: ".Blit", false: ".Quad"}[p.FullScreen]
	}
	return place + map[Pipeline]string{URP: ".hlsl", Builtin: ".cginc"}[p.To]
}
