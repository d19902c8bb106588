package shaderport

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/shaderport/shaderport/internal/testkit"
)

func TestEveryFileIsInOneShard(t *testing.T) {
	dir := filepath.Dir(testkit.Write(t, "e.shader", "", "a.shader", "", "x/b.shader", "", "x/c.shader", "", "d.shader", ""))
	all, err := Files([]string{dir}, Options{}, Shard{})
	if err != nil || len(all) != 5 {
		t.Fatal(all, err)
	}
	backwards := slices.Clone(all)
	slices.Reverse(backwards)
	for count := 1; count <= 7; count++ {
		var dealt []string
		for index := 1; index <= count; index++ {
			own, err := Files([]string{dir}, Options{}, Shard{index, count})
			if err != nil || len(own) < len(all)/count || len(own) > len(all)/count+1 {
				t.Errorf("shard %d/%d has %v, %v", index, count, own, err)
			}
			if again, _ := Files(backwards, Options{}, Shard{index, count}); !slices.Equal(again, own) {
				t.Errorf("shard %d/%d has %v, or %v when the files are named backwards", index, count, own, again)
			}
			dealt = append(dealt, own...)
		}
		slices.Sort(dealt)
		if !slices.Equal(dealt, all) {
			t.Errorf("%d shards hold %v", count, dealt)
		}
	}
	for _, shard := range []Shard{{0, 2}, {3, 2}, {1, 0}, {-1, -1}} {
		if _, err := Files([]string{dir}, Options{}, shard); !errors.As(err, new(UsageError)) {
			t.Errorf("shard %v gives %v", shard, err)
		}
	}
}

func TestNamesClashAcrossShards(t *testing.T) {
	first := testkit.Write(t, "a/Blur.shader", "", "b/blur.shader", "")
	b, err := newBatch([]string{first, filepath.Join(first, "..", "..", "b")}, nil, Options{})
	if err == nil {
		err = b.keep(Shard{2, 2})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, stem := range []string{"blur", "blur.1"} {
		if b.claim(b.inputs[0], stem) == nil {
			t.Errorf("%s may write %s, as may a file of the other shard", b.inputs[0].path, stem)
		}
	}
}

func TestFilesAreThoseOfTheFS(t *testing.T) {
	options := Options{}
	options.FS = fstest.MapFS{"fx/a.shader": {}, "fx/b.shader": {}}
	if got, err := Files([]string{"fx"}, options, Shard{2, 2}); !slices.Equal(got, []string{filepath.Join("fx", "b.shader")}) {
		t.Errorf("got %v, %v", got, err)
	}
}
