package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Process is a running program, as Linux describes it.
type Process struct {
	ID, Parent int
	Name       string
	Resident   int // bytes
}

// FindProcess reports false for a process that has ended, even if nobody has waited for it yet.
func FindProcess(id int) (p Process, running bool) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", id))
	var state string
	var kibibytes int
	fields := map[string]any{"Name": &p.Name, "State": &state, "PPid": &p.Parent, "VmRSS": &kibibytes}
	for line := range strings.Lines(string(status)) {
		if key, value, _ := strings.Cut(line, ":"); fields[key] != nil {
			_, _ = fmt.Sscan(value, fields[key]) // a field that is empty stays zero
		}
	}
	p.ID, p.Resident = id, kibibytes<<10
	return p, err == nil && state != "Z"
}

// Children lists the running processes that one has started.
func Children(parent int) (children []Process) {
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		var id int
		_, _ = fmt.Sscan(filepath.Base(folder), &id)
		if p, running := FindProcess(id); running && p.Parent == parent {
			children = append(children, p)
		}
	}
	return children
}
