package figures

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shaderport/shaderport"
	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/testkit"
	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/scene"
)

// Small pictures keep a run over the whole corpus affordable.
const corpusWidth, corpusHeight = 90, 54

type row struct{ repo, path, class, pipeline string }

// corpus returns the list's rows. SHADERPORT_SAMPLE=N keeps N of them, evenly spread.
func corpus(t *testing.T) (rows []row) {
	dir := testkit.Env(t, "SHADERPORT_CORPUS")
	file, err := os.Open(testkit.Env(t, "SHADERPORT_CORPUS_LIST"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	list := csv.NewReader(file)
	list.Comma, list.LazyQuotes = '\t', true
	records, err := list.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	records = records[1:]
	count, _ := strconv.Atoi(os.Getenv("SHADERPORT_SAMPLE"))
	count = cmp.Or(count, len(records))
	for i := range count {
		r := records[i*len(records)/count]
		repo := filepath.Join(dir, strings.Replace(r[0], "/", "+", 1))
		rows = append(rows, row{repo, filepath.Join(repo, r[2]), r[3], r[4]})
	}
	return rows
}

func effects(rows []row) []row {
	return slices.DeleteFunc(rows, func(r row) bool { return r.class != "effect" })
}

// options makes the repository the project, as its clone's .git would.
func (r row) options() (o shaderport.Options) {
	o.Folder, o.Width, o.Height = r.repo, corpusWidth, corpusHeight
	return o
}

func firstError(list diag.List) *diag.Diagnostic {
	if i := slices.IndexFunc(list, func(d *diag.Diagnostic) bool { return d.Code.Unsupported() }); i >= 0 {
		return list[i]
	}
	return list[slices.IndexFunc(list, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })]
}

// cause groups errors that differ only in a name or a number.
func cause(d *diag.Diagnostic) string {
	if d.Code != diag.UnsupportedByTarget {
		return string(d.Code)
	}
	words := strings.Fields(d.Message)
	return strings.Join(words[:min(len(words), 5)], " ")
}

func TestCorpusConverts(t *testing.T) {
	rows := corpus(t)
	for _, target := range shaderport.Targets {
		var all share
		byRepo, causes := map[string]*share{}, map[string]int{}
		for _, r := range rows {
			results, err := shaderport.Convert(t.Context(), []string{r.path}, shaderport.ConvertOptions{Options: r.options(), Targets: []shaderport.Target{target}, OutDir: t.TempDir()})
			if err != nil {
				t.Fatal(err)
			}
			var problem error
			if result := results[0]; result.Status != shaderport.OK {
				d := firstError(result.Diagnostics)
				if problem = d; d.Code == diag.Internal {
					t.Error(d)
				} else if r.class == "effect" {
					causes[cause(d)]++
				}
			}
			if r.class == "effect" {
				byRepo[r.repo] = cmp.Or(byRepo[r.repo], new(share))
				byRepo[r.repo].add(r.path, problem)
				all.add(r.path, problem)
			}
		}
		mean := 0.0
		for _, s := range byRepo {
			mean += s.percent() / float64(len(byRepo))
		}
		fmt.Printf("%s: %d of %d effects convert, %.1f%%; averaged over repositories, %.1f%%\n", target, all.good, all.good+len(all.failures), all.percent(), mean)
		for _, name := range slices.Sorted(maps.Keys(causes)) {
			fmt.Printf("  %3d %s\n", causes[name], name)
		}
		if wanted := map[bool]float64{false: 95, true: 85}[target == shaderport.Kage]; all.percent() < wanted || math.Abs(mean-all.percent()) > 5 {
			t.Errorf("%s: want at least %v%%, and the average within five points", target, wanted)
		}
	}
}

func draws(t *testing.T, s *shaderport.Shader, translations []*backends.Translation) error {
	set, err := scene.New(s.IR, scene.Settings{Width: 4, Height: 4})
	for i := 0; err == nil && i < len(translations); i++ {
		_, err = testkit.Draw(t, gpu.Job{Draw: scene.Draw{Scene: set, Pass: s.IR.Passes[i]}, Translation: translations[i]})
	}
	return err
}

// TestCorpusIsAccepted gives every file that converts, of any class, to its target's compilers and driver.
func TestCorpusIsAccepted(t *testing.T) {
	rows := corpus(t)
	for _, target := range shaderport.Targets {
		t.Run(string(target), func(t *testing.T) {
			t.Parallel()
			var accepted share
			for _, r := range rows {
				if s, err := shaderport.Load(r.path, r.options()); err == nil {
					if translations, _ := s.Translate(target); translations != nil {
						accepted.add(r.path, draws(t, s, translations))
					}
				}
			}
			accepted.require(t, "accepted on "+string(target), 100)
		})
	}
}
