//go:build !amd64 || purego

package octal

func anyXor(a, b []uint16, value uint16) bool { return anyXorPortable(a, b, value) }

func gather(hits *gathered, window []byte, list probes, flip uint32) {
	gatherPortable(hits, window, list, flip)
}

func swapCorners(s *square, size uint, mask uint64) { swapCornersPortable(s, size, mask) }
