package shaderport

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/backends/gohost"
	"github.com/shaderport/shaderport/backends/unity"
	"github.com/shaderport/shaderport/backends/unity/script"
	"github.com/shaderport/shaderport/diag"
	"github.com/shaderport/shaderport/internal/files"
)

// ConvertOptions say what Convert writes, and where.
type ConvertOptions struct {
	Options
	Targets []Target
	OutDir  string
	Unity   UnityOptions

	// AllVariants writes every choice of keywords in each language, up to MaxVariants for a pass.
	// A set that has one of Keywords stays at that one.
	AllVariants bool
	// GoPackage names the package of the Go files beside Kage. If it is "", each folder's files or its name decide.
	GoPackage string

	// Progress is called with each file's results, in the order of the files.
	Progress func([]Result)
}

// Convert translates files, and the .shader files in folders. It returns one result for each file and target.
// The error is a UsageError or the context's; what is wrong with a shader is in its results.
func Convert(ctx context.Context, paths []string, options ConvertOptions) ([]Result, error) {
	if len(options.Targets) == 0 || options.OutDir == "" {
		return nil, UsageError("converting needs a target and a folder to write to")
	}
	if err := gohost.CheckName(cmp.Or(options.GoPackage, "kage")); err != nil {
		return nil, UsageError(err.Error())
	}
	if err := options.Unity.validate(options.Targets); err != nil {
		return nil, err
	}
	b, err := newBatch(paths, options.Targets, options.Options)
	if err != nil {
		return nil, err
	}
	go prepare(b.targets)
	goFiles := newGoFiles(b, &options)
	stale := newStaleOutputs(b, &options, &goFiles.packages)
	inOrder := func(results []Result) {
		goFiles.write(results)
		stale.warn(results)
		if options.Progress != nil {
			options.Progress(results)
		}
	}
	return b.run(ctx, OK, inOrder, func(ctx context.Context, in input, s *Shader, results []Result) error {
		c := conversion{ctx: ctx, batch: b, options: &options, in: in, shader: s, bound: goFiles.waiting[in.path]}
		if options.AllVariants {
			c.everyVariant = sync.OnceValue(func() passVariants { return s.allVariants(ctx, options.Keywords) })
		}
		var others errgroup.Group
		others.SetLimit(max(0, runtime.GOMAXPROCS(0)/len(b.inputs)-1)) // the cores that the files leave idle
		for i := range results {
			own := c
			own.target = results[i].Target
			if i == len(results)-1 || !others.TryGo(func() error { own.run(&results[i]); return nil }) {
				own.run(&results[i])
			}
		}
		return cmp.Or(others.Wait(), ctx.Err())
	})
}

// prepare does, while the first shader is being read, what the targets need done once in a process.
func prepare(targets []Target) {
	for _, target := range targets {
		if target.isUnity() {
			unity.Prepare(unity.Pipeline(target))
			script.Prepare()
			continue
		}
		_, _ = json.Marshal(backends.Manifest{}) // the package learns the type
		if target == Kage {
			gohost.Prepare()
		}
	}
}

// conversion is one file on its way to one target.
type conversion struct {
	ctx     context.Context
	batch   *batch
	options *ConvertOptions
	in      input
	shader  *Shader
	target  Target

	everyVariant func() passVariants // nil for the default one alone
	bound        *[]gohost.Pass      // takes the passes that are to get Go files
}

// output is a file to write. Its stem is a path under the target's folder.
type output struct {
	stem, extension, text string
	shared                bool // other shaders may write it too, with the same text
}

// emit returns only the outputs that no error touches.
func (c conversion) emit() ([]output, diag.List) {
	switch c.target {
	case URP, Builtin:
		return emitUnity(c)
	case Web:
		return emitWeb(c)
	default:
		return emitCode(c)
	}
}

func (c conversion) path(o output) string {
	return filepath.Join(c.options.OutDir, string(c.target), o.stem+o.extension)
}

func (c conversion) claim(o output) *diag.Diagnostic {
	if o.shared {
		return c.batch.share(c.in, c.path(o), o.text)
	}
	return c.batch.claim(c.in, o.stem)
}

func (c conversion) run(r *Result) {
	defer containPanic(c.in.path, &r.Diagnostics)
	outputs, diagnostics := c.emit()
	r.Diagnostics.Add(diagnostics...)
	for _, o := range outputs {
		if clash := c.claim(o); clash != nil {
			r.Diagnostics.Add(clash)
			return
		}
	}
	for _, o := range outputs {
		path := c.path(o)
		if err := files.Folder(c.options.OutDir).Write(path, []byte(o.text)); err != nil {
			r.Diagnostics.Add(c.shader.problem(diag.Unwritable, err))
			return
		}
		r.Outputs = append(r.Outputs, path)
	}
}
