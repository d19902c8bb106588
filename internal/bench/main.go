// Command bench times shaderport beside its peers, and prints the figures in docs/speed.md.
// Run it from the root of a checkout, after building: `make bench` does both. Its arguments pick sections.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// program is the command that is timed.
const program = "bin/shaderport"

// sections has each part of a run by its name. A section is given an empty folder of its own.
var sections = map[string]func(dir string){}

func main() {
	log.SetFlags(0)
	all, names := slices.Sorted(maps.Keys(sections)), os.Args[1:]
	for _, name := range names {
		if sections[name] == nil {
			log.Fatalf("there is no section %q; the sections are %v", name, all)
		}
	}
	if len(names) == 0 {
		names = all
	}
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, name := range names {
		run(name)
	}
}

func run(section string) {
	dir := must(os.MkdirTemp("", "shaderport-bench"))
	defer os.RemoveAll(dir)
	sections[section](dir)
}

// check ends the run on an error: the time of something that failed means nothing.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// write makes a file and its folder, and returns its path.
func write(path, text string) string {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(text), 0o666))
	return path
}
