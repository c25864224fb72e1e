//go:build !purego

package octal

import "golang.org/x/sys/cpu"

// scanStep is how many values a vector scan compares between two tests. It needs that many at least.
const scanStep = 128

func anyXor(a, b []uint16, value uint16) bool {
	switch {
	case len(a) >= scanStep && cpu.X86.HasAVX512BW:
		return anyXorAVX512(a, b, value)
	case len(a) >= scanStep && cpu.X86.HasAVX2:
		return anyXorAVX2(a, b, value)
	}
	return anyXorPortable(a, b, value)
}

// gather needs a list that is not empty.
func gather(hits *gathered, window []byte, list probes, flip uint32) {
	switch {
	case cpu.X86.HasAVX512BW:
		gatherAVX512(hits, window, list, flip)
	case cpu.X86.HasAVX2:
		gatherAVX2(hits, window, list, flip)
	default:
		gatherPortable(hits, window, list, flip)
	}
}

func swapCorners(s *square, size uint, mask uint64) {
	if cpu.X86.HasAVX2 {
		swapCornersAVX2(s, size, mask)
	} else {
		swapCornersPortable(s, size, mask)
	}
}

//go:noescape
func swapCornersAVX2(s *square, size uint, mask uint64)

//go:noescape
func anyXorAVX512(a, b []uint16, value uint16) bool

//go:noescape
func anyXorAVX2(a, b []uint16, value uint16) bool

//go:noescape
func gatherAVX512(hits *gathered, window []byte, list probes, flip uint32)

//go:noescape
func gatherAVX2(hits *gathered, window []byte, list probes, flip uint32)
