package script

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
)

const keywords = `abstract as async await base bool break byte case catch char checked class const continue decimal default
	delegate do double dynamic else enum event explicit extern false finally fixed float for foreach goto if implicit in int
	interface internal is lock long namespace new null object operator out override params partial private protected public
	readonly record ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint
	ulong unchecked unsafe ushort using var virtual void volatile while __arglist __makeref __reftype __refvalue`

// unavailable are the names that a field would share with a member of Unity's base classes, or of the templates.
const unavailable = `name hideFlags enabled isActiveAndEnabled transform transformHandle gameObject tag useGUILayout runInEditMode
	print didStart didAwake destroyCancellationToken animation audio camera collider collider2D constantForce guiElement guiText
	guiTexture hingeJoint light networkView particleEmitter particleSystem renderer rigidbody rigidbody2D isActive
	useIntermediateTextures
	shader material original instance swapped view anchors order faceCamera injectionPoint showInSceneView effectPass block`

// fieldTypes are the names that reach a script from Go, and so stand in no template.
const fieldTypes = `Color Vector2 Vector3 Vector4 Matrix4x4 Texture DepthTextureMode UnityEngine
	Range Header Space Tooltip HideInInspector ColorUsage`

// isTemplateWord reports whether the scripts rely on a name, which a class or a nested type of that name would hide.
func isTemplateWord(name string) bool {
	// Few names are anywhere in the text, and splitting it takes longer than all else here.
	return strings.Contains(templateText(), name) && templateWords()[name]
}

var templateText = sync.OnceValue(func() string {
	texts := []string{keywords, fieldTypes}
	paths, _ := fs.Glob(templateFiles, "templates/*")
	for _, path := range paths {
		text, _ := templateFiles.ReadFile(path)
		texts = append(texts, string(text))
	}
	return strings.Join(texts, "\n")
})

var templateWords = sync.OnceValue(func() names {
	words := names{}
	for _, token := range regexp.MustCompile(`(?s:\{\{.*?\}\})|//.*|"[^"\n]*"|\.?\w+`).FindAllString(templateText(), -1) {
		words[token] = true
	}
	return words
})

// names are those taken in one scope.
type names map[string]bool

func namesOf(lists ...string) names {
	taken := names{}
	for word := range strings.FieldsSeq(strings.Join(lists, " ")) {
		taken[word] = true
	}
	return taken
}

// take returns the name, or one like it if that is taken.
func (taken names) take(wanted string) string {
	name := wanted
	for n := 1; taken[name]; n++ {
		if name = wanted + "Value"; n > 1 {
			name += strconv.Itoa(n)
		}
	}
	taken[name] = true
	return name
}

// nameClass gives the variant a namespace of its own, and a class that is named after its file if C# allows that.
func (s *script) nameClass() {
	s.Class = s.Name
	if !isIdentifier(s.Name) || isTemplateWord(strings.TrimSuffix(s.Name, "Attribute")) {
		s.Class = pascal(s.Name) + "_" + digest(s.Name)[:4] // "a b" and "a-b" can lie in one folder
	}
	s.Namespace = "Shaderport." + pascal(s.Name) + "_" + s.Tag()
	s.members = namesOf(keywords, unavailable, s.Class, s.Class+"Anchors")
}

// Tag tells the variant from every other in a project, and stays the same when its shader is edited.
func (s *script) Tag() string { return digest(s.Folder, s.Name, s.Variant, s.URP, s.Quad) }

func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return fmt.Sprintf("%x", sum[:4])
}

// isLetter leaves out what takes two UTF-16 units, as C# compilers do.
func isLetter(r rune) bool { return unicode.IsLetter(r) && r <= 0xFFFF }

func isSeparator(r rune) bool { return !isLetter(r) && (r < '0' || r > '9') }

func isIdentifier(name string) bool {
	return name != "" && (name[0] < '0' || name[0] > '9') && !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && isSeparator(r) })
}

// pascal makes an identifier of any text: _SWIRL_ON gives SwirlOn, and _swirlRGB gives SwirlRGB.
func pascal(text string) string {
	var name []rune
	for _, word := range strings.FieldsFunc(text, isSeparator) {
		if text == strings.ToUpper(text) {
			word = strings.ToLower(word)
		}
		name = append(name, []rune(word)...)
		first := &name[len(name)-len([]rune(word))]
		*first = unicode.ToUpper(*first)
	}
	if len(name) == 0 || !isLetter(name[0]) {
		return "_" + string(name)
	}
	return string(name)
}

// camel is pascal for a field: _RGBSplit gives rgbSplit.
func camel(text string) string {
	name := []rune(pascal(text))
	for i := 0; i < len(name) && unicode.IsUpper(name[i]) && (i == 0 || i+1 == len(name) || !unicode.IsLower(name[i+1])); i++ {
		name[i] = unicode.ToLower(name[i])
	}
	return string(name)
}

// quote returns a string literal. It is one line of visible text, so it is safe in a comment too.
func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04X`, unit)
			}
		}
	}
	return `"` + b.String() + `"`
}

// menuPath makes submenus of a shader's name. Unity would read %, #, &, ^ or _ after a space as a shortcut.
func menuPath(name string) string {
	var parts []string
	for part := range strings.SplitSeq(name, "/") {
		words := strings.FieldsFunc(part, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(" %#&^_", r) })
		parts = append(parts, strings.Join(words, " "))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
}

func floatLiteral(x float64) string {
	switch x = float64(float32(x)); {
	case math.IsNaN(x):
		return "float.NaN"
	case math.IsInf(x, 1):
		return "float.PositiveInfinity"
	case math.IsInf(x, -1):
		return "float.NegativeInfinity"
	case x == 0 || math.Abs(x) >= 1e-6 && math.Abs(x) < 1e9:
		return strconv.FormatFloat(x, 'f', -1, 32) + "f"
	}
	return strconv.FormatFloat(x, 'e', -1, 32) + "f"
}

// intLiteral keeps the bits of a uint, since Unity sets it as an int.
func intLiteral(x float64) string {
	if math.IsNaN(x) {
		return "0"
	}
	return strconv.Itoa(int(int32(int64(min(max(x, math.MinInt32), math.MaxUint32)))))
}
