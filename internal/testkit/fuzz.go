package testkit

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// Texts returns the checkout's files that match the patterns.
func Texts(t testing.TB, patterns ...string) (texts []string) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(Root(), pattern))
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, string(text))
		}
	}
	return texts
}

// InMemory is Write for files that need no disk.
func InMemory(namesAndTexts ...string) fstest.MapFS {
	tree := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		tree[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return tree
}

// FuzzText fuzzes with texts whose words and lines change as well as their bytes.
// Nearly every change to a byte is a syntax error, and those alone would seldom reach what comes after a parser.
func FuzzText(f *testing.F, seeds []string, try func(t *testing.T, text string)) {
	for _, seed := range seeds {
		f.Add(seed, []byte{})
	}
	word := regexp.MustCompile(`\s*(\w+|\S)\s*`)
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		const editSize, mostEdits = 5, 8
		for edit := range slices.Chunk(edits[:min(len(edits)/editSize, mostEdits)*editSize], editSize) {
			parts := strings.SplitAfter(text, "\n")
			if edit[0]&1 == 0 {
				parts = word.FindAllString(text, -1)
			}
			text = strings.Join(edited(parts, edit[0]>>1, binary.BigEndian.Uint16(edit[1:]), binary.BigEndian.Uint16(edit[3:])), "")
		}
		t.Logf("the text is:\n%s", text)
		try(t, text)
	})
}

func edited(parts []string, how uint8, first, second uint16) []string {
	if len(parts) == 0 {
		return nil
	}
	i, j := int(first)%len(parts), int(second)%len(parts)
	switch how % 4 {
	case 0:
		parts[i] = parts[j]
	case 1:
		parts[i] += parts[j]
	case 2:
		parts[i], parts[j] = parts[j], parts[i]
	default:
		parts[i] = ""
	}
	return parts
}

// LanguagePrograms returns each file of testdata/language as a whole shader.
func LanguagePrograms(f *testing.F) (programs []string) {
	const head = "float ONE; static int line_; static float sum;\n#define EXPECT(a, b) sum += all((a) == (b))\n"
	for _, text := range Texts(f, "testdata/language/*.hlsl") {
		programs = append(programs, head+text+"float4 main() : SV_Target { test(); return sum; }")
	}
	return programs
}
