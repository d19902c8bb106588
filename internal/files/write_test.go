package files

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestAFolderKeepsItsWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	outside, _ := filepath.Abs("outside")
	if err := errors.Join(Write("outside/kept", []byte("kept")), os.MkdirAll("out/real", 0o777), os.Symlink("out", "named"),
		os.Symlink("../outside", "out/up"), os.Symlink(outside, "out/absolute"), os.Symlink("new/../../outside", "out/later"), os.Symlink("loop", "out/loop"),
		os.Symlink("real", "out/in"), os.Symlink("../outside/kept", "out/file"), os.Symlink("../outside/new", "out/broken")); err != nil {
		t.Fatal(err)
	}
	for path, allowed := range map[string]bool{
		"a": true, "new/a": true, "in/a": true, "file": true, "broken": true,
		"../a": false, "up/a": false, "up/new/a": false, "absolute/a": false, "later/a": false, "loop/a": false, ".git/a": false,
	} {
		path = filepath.Join("named", path)
		if err := Folder("named").Write(path, []byte("kept")); (err == nil) != allowed || err != nil && !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		} else if info, err := os.Lstat(path); allowed && (err != nil || !info.Mode().IsRegular()) {
			t.Errorf("%s is not a file of its own", path)
		}
	}
	if left, _ := os.ReadDir("outside"); len(left) != 1 {
		t.Errorf("outside there are %v", left)
	}
}

var large = bytes.Repeat([]byte("0123456789abcdef"), 1<<16)

func TestAKillLeavesOnlyWholeFiles(t *testing.T) {
	const variable = "SHADERPORT_TEST_WRITE_TO"
	if dir := os.Getenv(variable); dir != "" {
		for n := range 100 {
			fmt.Println(Write(filepath.Join(dir, strconv.Itoa(n)), large))
		}
		return
	}
	for range 4 {
		dir := t.TempDir()
		writer := exec.Command(os.Args[0], "-test.run", t.Name())
		writer.Env = append(os.Environ(), variable+"="+dir)
		said, err := writer.StdoutPipe()
		if err := errors.Join(err, writer.Start()); err != nil {
			t.Fatal(err)
		}
		_, _ = said.Read(make([]byte, 1)) // one file is written, and the next is under way
		_, _ = writer.Process.Kill(), writer.Wait()
		entries, _ := os.ReadDir(dir)
		if len(entries) == 0 {
			t.Error("nothing was written")
		}
		for _, entry := range entries {
			data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			if hidden := entry.Name()[0] == '.'; hidden && runtime.GOOS == "linux" || !hidden && !bytes.Equal(data, large) {
				t.Errorf("%s is left, with %d bytes", entry.Name(), len(data))
			}
		}
	}
}

func TestWritersOfOneFileNeverMix(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "file")
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c", "d"} {
		writers.Go(func() {
			for range 10 {
				err := Write(path, bytes.Repeat([]byte(letter), 1<<16))
				if data, _ := os.ReadFile(path); err != nil || len(data) != 1<<16 || bytes.Count(data, data[:1]) != len(data) {
					t.Errorf("got %d bytes, and %v", len(data), err)
				}
			}
		})
	}
	writers.Wait()
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("there are %v", left)
	}
}
