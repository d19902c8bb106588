package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap grows to heapFloor before any collection, where Go's own floor is defaultFloor. Most runs then end without one.
// After one, it grows by mostPercent of what is live, until that is more than mostHeadroom.
const (
	heapFloor    = 16 << 20
	defaultFloor = 4 << 20
	mostPercent  = 100 * heapFloor / defaultFloor // Go scales its floor by this
	mostHeadroom = 96 << 20
)

// raiseHeapFloor leaves large heaps to Go's usual rule, and all of them to GOGC if that is set.
func raiseHeapFloor() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// pace sets when the next collection comes, and has itself called after it.
func pace(live uint64) {
	debug.SetGCPercent(min(max(int(mostHeadroom/max(live/100, 1)), 100), mostPercent))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
