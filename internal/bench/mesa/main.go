//go:build linux

// Command mesa is the reference's peer: it has the driver that GALLIUM_DRIVER names draw a request, as a worker would.
// It prints pairs of wall and CPU time in nanoseconds: first what it spent on reading the request and filling
// the target, which is none of the driver's work, and then each of the later frames that its arguments ask for.
package main

import (
	"encoding/gob"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/shaderport/shaderport/validator/gpu"
	"github.com/shaderport/shaderport/validator/gpu/egl"
)

func main() {
	later := flag.Int("later", 0, "frames after the first")
	flag.Parse()
	context, missing := egl.Open(false)
	if missing != nil {
		log.Fatal(missing)
	} else if driver := os.Getenv("GALLIUM_DRIVER"); !strings.Contains(context.Adapter, driver) {
		log.Fatalf("EGL chose %s, and not %s", context.Adapter, driver)
	}
	var request gpu.Request
	target, first, again := context.Stages(&request)
	timed(func() error {
		if err := gob.NewDecoder(os.Stdin).Decode(&request); err != nil {
			return err
		}
		return target()
	})
	if err := first(); err != nil {
		log.Fatal(err)
	}
	for range *later {
		timed(again)
	}
}

func timed(work func() error) {
	var before, after syscall.Rusage
	start := time.Now()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // it cannot fail for oneself
	if err := work(); err != nil {
		log.Fatal(err)
	}
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	fmt.Println(time.Since(start).Nanoseconds(), after.Utime.Nano()+after.Stime.Nano()-before.Utime.Nano()-before.Stime.Nano())
}
