package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap grows to heapFloor before any collection, where Go's own floor is defaultFloor.
// Most runs then end without one.
const (
	heapFloor    = 16 << 20
	defaultFloor = 4 << 20
)

// raiseHeapFloor leaves larger heaps to Go's usual rule, and all of them to GOGC if that is set.
func raiseHeapFloor() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// pace sets when the next collection comes, and has itself called after it.
func pace(live uint64) {
	percent := 100 * heapFloor / defaultFloor // Go scales its floor by this
	if live > 0 {
		percent = min(percent, max(100, int(100*heapFloor/live)-100))
	}
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
