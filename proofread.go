package shaderport

import (
	"context"
	"slices"
	"sync"

	"github.com/shaderport/shaderport/backends"
	"github.com/shaderport/shaderport/validator/glslang"
)

// filesPerProofreading share one run of glslang, which takes longer to start than to compile them all.
const filesPerProofreading = 32

// proofreader has glslang compile the GLSL of many files at once, ahead of their hearings.
type proofreader struct {
	accepted map[string]func() glslang.Accepted // by each file's path
	running  sync.WaitGroup
}

// newProofreader starts on the first files. Cancel the context and wait for it when done.
func newProofreader(ctx context.Context, b *batch, options *CheckOptions) *proofreader {
	p := &proofreader{accepted: map[string]func() glslang.Accepted{}}
	var languages []Target
	for _, target := range b.targets {
		languages = append(languages, target.languages()...)
	}
	if languages = slices.DeleteFunc(languages, func(t Target) bool { return !t.isGLSL() }); len(languages) == 0 || options.Spoil != nil {
		return p
	}
	for inputs := range slices.Chunk(b.inputs, filesPerProofreading) {
		read := sync.OnceValue(func() glslang.Accepted {
			var translations []*backends.Translation
			for i := 0; i < len(inputs) && ctx.Err() == nil; i++ {
				if s, _ := b.load(inputs[i]); s != nil {
					translations = append(translations, likelyTranslations(s, options, languages)...)
				}
			}
			return glslang.ValidateAll(ctx, translations)
		})
		if len(p.accepted) == 0 {
			p.running.Go(func() { read() })
		}
		for _, in := range inputs {
			p.accepted[in.path] = read
		}
	}
	return p
}

// likelyTranslations returns those that a hearing will draw, but for twins and what values bring about.
func likelyTranslations(s *Shader, options *CheckOptions, languages []Target) (all []*backends.Translation) {
	variants := []*Shader{s}
	if options.Cases >= 0 {
		variants = (&hearing{options: options, shader: s}).variants()
	}
	for _, variant := range variants {
		for _, language := range languages {
			translations, _ := variant.Translate(language)
			all = append(all, translations...)
		}
	}
	return all
}

// validate gives glslang a file's translation, unless it has accepted that already.
func (p *proofreader) validate(ctx context.Context, in input, t *backends.Translation) error {
	if read := p.accepted[in.path]; read != nil && read().Has(t) {
		return nil
	}
	return glslang.Validate(ctx, t)
}
