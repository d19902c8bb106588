//go:build !amd64

package lanes

func vectorKernel(Op) Kernel { return nil }

// Any reports whether a condition holds in any lane.
func Any(v *Vector) bool { return anyPortable(v) }
