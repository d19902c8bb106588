package preview

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	settle = 40 * time.Millisecond // a save is several events, and the file may be gone between two of them
	retry  = time.Second
)

// watcher watches folders and not files, since many editors save by renaming a new file over the old.
type watcher struct{ *fsnotify.Watcher }

func newWatcher() (watcher, error) {
	w, err := fsnotify.NewWatcher()
	return watcher{w}, err
}

// wait returns when it is time to load again. What mends a failed load may be in no known file, so that is retried.
func (w watcher) wait(ctx context.Context, files []string, failed bool) error {
	var due <-chan time.Time
	if failed {
		due = time.After(retry)
	}
	names := map[string]bool{}
	for _, file := range files {
		file, _ = filepath.Abs(file)
		target, _ := filepath.EvalSymlinks(file)
		for _, path := range slices.DeleteFunc([]string{file, target}, func(path string) bool { return path == "" }) {
			// One folder can go by several paths, so a file is known by its name alone.
			dir := filepath.Dir(path)
			names[strings.ToLower(filepath.Base(path))], names[strings.ToLower(filepath.Base(dir))] = true, true
			if watched := len(w.WatchList()); w.Add(dir) != nil {
				due = time.After(retry)
			} else if len(w.WatchList()) > watched {
				due = time.After(settle) // it may have changed since it was read
			}
		}
	}
	for {
		select {
		case event := <-w.Events:
			// Another variant may include what this one does not.
			name := strings.ToLower(filepath.Base(event.Name))
			if isInclude := slices.Contains([]string{".hlsl", ".cginc"}, filepath.Ext(name)); event.Op != fsnotify.Chmod && (names[name] || isInclude) {
				due = time.After(settle)
			}
		case <-w.Errors: // events were lost
			due = time.After(settle)
		case <-due:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
