package shaderport

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Shard is one of Count parts of a run, counted from 1. The zero value is the whole run.
type Shard struct{ Index, Count int }

// take deals the files out in the order of their paths, so the order in which they were named does not matter.
func (s Shard) take(inputs []input) (own []input, err error) {
	if s == (Shard{}) {
		return inputs, nil
	}
	if s.Index < 1 || s.Index > s.Count {
		return nil, usageErrorf("there is no shard %d of %d; they count from 1", s.Index, s.Count)
	}
	key := func(in input) string { return filepath.ToSlash(filepath.Clean(in.path)) }
	for i, in := range slices.SortedFunc(slices.Values(inputs), func(a, b input) int { return cmp.Compare(key(a), key(b)) }) {
		if i%s.Count == s.Index-1 {
			own = append(own, in)
		}
	}
	return own, nil
}

// keep drops the files of other shards. They have already claimed their names, so a clash with one is still found.
func (b *batch) keep(shard Shard) (err error) {
	b.inputs, err = shard.take(b.inputs)
	return err
}

// Files lists the files that a run over paths takes, in the order of its results.
func Files(paths []string, options Options, shard Shard) (files []string, err error) {
	inputs, err := findInputsIn(options.Tree(), paths)
	if err == nil {
		inputs, err = shard.take(inputs)
	}
	for _, in := range inputs {
		files = append(files, in.path)
	}
	return files, err
}
