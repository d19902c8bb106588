package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker, in scripts/dist.sh.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version // a tag, or the time and the revision of the commit
	}
	return fmt.Sprintf("%s (%s, %s/%s)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
