package scene

import "golang.org/x/sys/unix"

// preferHugePages spares a large picture thousands of page faults, and its readers as many misses of the TLB.
func preferHugePages(memory []byte) {
	const hugePage = 2 << 20
	if len(memory) >= 2*hugePage {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a kernel that refuses is only slower
	}
}
