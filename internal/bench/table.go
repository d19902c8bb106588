package main

import (
	"fmt"
	"time"
)

const columns = "%-44s %10s %10s %8s  %s\n"

// heading starts a table.
func heading(title string) {
	fmt.Printf("\n"+columns, title, "wall ms", "CPU ms", "MiB", "")
}

// row prints a cost, and how it compares with others.
func row(name string, c cost, comparison string) {
	ms := func(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }
	fmt.Printf(columns, "  "+name, ms(c.wall), ms(c.cpu), fmt.Sprintf("%.1f", float64(c.memory)/(1<<20)), comparison)
}

// ratio says how many times b's time a takes.
func ratio(a, b cost) string {
	return fmt.Sprintf("%.2fx (CPU %.2fx)", a.wall.Seconds()/b.wall.Seconds(), a.cpu.Seconds()/b.cpu.Seconds())
}

// faster compares us with a peer.
func faster(ours, peer cost) string { return ratio(peer, ours) + " as fast" }

// growth compares a run with one on a tenth of the input.
func growth(large, small cost) string {
	return fmt.Sprintf("%s the time, %.2fx the memory", ratio(large, small), float64(large.memory)/float64(small.memory))
}
