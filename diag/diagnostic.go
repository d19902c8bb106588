package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a diagnostic stops the work.
type Severity string

const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Diagnostic is one message about a shader. It no longer needs the Files that it came from.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Location
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"` // what to do about it
	Notes   []Note `json:"notes,omitempty"`
}

// Note points at a related place.
type Note struct {
	Message  string `json:"message"`
	Location `json:",omitzero"`
}

// New makes a diagnostic at p, with the macros and includes that led there.
func (fs *Files) New(code Code, p Pos, format string, args ...any) *Diagnostic {
	d := At(code, fs.Locate(p), format, args...)
	d.Notes = fs.trail(p)
	return d
}

// At makes a diagnostic at a known location, which may be a whole file.
func At(code Code, where Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: code.Severity(), Code: code, Location: where, Message: fmt.Sprintf(format, args...)}
}

// WithHint says what to do about d, and returns d.
func (d *Diagnostic) WithHint(hint string) *Diagnostic {
	d.Hint = hint
	return d
}

// WithNote adds a related place, and returns d.
func (d *Diagnostic) WithNote(where Location, message string) *Diagnostic {
	d.Notes = append(d.Notes, Note{message, where})
	return d
}

func (d *Diagnostic) Error() string { return strings.TrimSuffix(d.String(), "\n") }

// List collects diagnostics in the order in which they were found.
type List []*Diagnostic

// Add appends those that the list lacks: passes that share an include find the same faults in it.
func (l *List) Add(ds ...*Diagnostic) {
	for _, d := range ds {
		same := func(o *Diagnostic) bool { return o.Location == d.Location && o.Message == d.Message }
		if !slices.ContainsFunc(*l, same) {
			*l = append(*l, d)
		}
	}
}

// Has reports whether any diagnostic has one of the codes.
func (l List) Has(codes ...Code) bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return slices.Contains(codes, d.Code) })
}

// Errors counts the diagnostics that stop the work.
func (l List) Errors() int {
	n := 0
	for _, d := range l {
		if d.Severity == Error {
			n++
		}
	}
	return n
}

// Unsupported reports whether the shader uses something out of scope, which is then the likely cause of any other error.
func (l List) Unsupported() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Code.Unsupported() })
}

// Err returns the list as an error if it holds any, and otherwise nil.
func (l List) Err() error {
	if l.Errors() == 0 {
		return nil
	}
	return l
}

func (l List) Error() string {
	var text strings.Builder
	for _, d := range l {
		text.WriteString(d.String())
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// Catch runs work, which may give up by panicking with a *Diagnostic, and returns that diagnostic.
// Deeply recursive code uses it in place of an error result on every function.
func Catch(work func()) (d *Diagnostic) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Diagnostic:
			d = r
		default:
			panic(r)
		}
	}()
	work()
	return nil
}

// Quote sets a name off from the words around it.
func Quote(name string) string { return `"` + name + `"` }
