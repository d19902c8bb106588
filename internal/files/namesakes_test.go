package files

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestNamesakesFollowAChangingFolder(t *testing.T) {
	dir, earlier := t.TempDir(), time.Now().Add(-time.Hour)
	if err := os.Chtimes(dir, earlier, earlier); err != nil {
		t.Fatal(err)
	}
	asked, added := filepath.Join(dir, "Ab"), filepath.Join(dir, "aB")
	before := Tree{}.Namesakes(asked)
	if err := Write(added, nil); err != nil {
		t.Fatal(err)
	}
	if after := (Tree{}).Namesakes(asked); before != nil || !slices.Equal(after, []string{added}) {
		t.Errorf("found %v, and then %v", before, after)
	}
}
