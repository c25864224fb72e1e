//go:build !purego

package octal

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"
)

var vectorKernels = []struct {
	name    string
	present bool
	anyXor  func(a, b []uint16, value uint16) bool
	gather  func(hits *gathered, window []byte, list probes, flip uint32)
}{
	{"AVX2", cpu.X86.HasAVX2, anyXorAVX2, gatherAVX2},
	{"AVX-512", cpu.X86.HasAVX512BW, anyXorAVX512, gatherAVX512},
}

func TestVectorScansSeeEveryPlaceAndNoMore(t *testing.T) {
	for _, kernel := range vectorKernels {
		for size := scanStep; kernel.present && size <= 3*scanStep+1; size++ {
			a, b := make([]uint16, size+2), make([]uint16, size+2)
			for at := range a {
				a[at], b[at] = 0x8123, 0x0456
				inA, inB := a[1:size+1], b[1:size+1]
				if got, want := kernel.anyXor(inA, inB, 0x8575), anyXorPortable(inA, inB, 0x8575); got != want {
					t.Fatalf("%s, %d values, a match at %d: got %v", kernel.name, size, at-1, got)
				}
				a[at], b[at] = 0x0123, 0x0456
			}
		}
	}
}

func TestVectorGathersMatchPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	window := make([]byte, 4*rowBytes)
	for range 2000 {
		window[random.IntN(len(window))] |= 1 << random.IntN(8)
	}
	for range 200 {
		list, flip := make(probes, 1+random.IntN(6)), random.Uint32N(4)<<rowShift
		for i := range 8 * len(list) {
			list[i/8][i%8] = random.Uint32N(4)<<rowShift | random.Uint32N(rowBytes-8*laneWords)
		}
		before := gathered{stay: lanes{3: 1, 12: 8}, drop: lanes{5: 1 << 63}}
		want := before
		gatherPortable(&want, window, list, flip)
		for _, kernel := range vectorKernels {
			if got := before; kernel.present {
				if kernel.gather(&got, window, list, flip); got != want {
					t.Fatalf("%s: got %x, want %x", kernel.name, got, want)
				}
			}
		}
	}
}

func TestVectorSwapMatchesPortable(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("no AVX2")
	}
	random := rand.New(rand.NewPCG(5, 6))
	var got square
	for i := range 64 * laneWords {
		got[i/laneWords][i%laneWords] = random.Uint64()
	}
	for size := uint(32); size > 0; size /= 2 {
		want, mask := got, random.Uint64()
		swapCornersPortable(&want, size, mask)
		if swapCornersAVX2(&got, size, mask); got != want {
			t.Fatalf("corners of %d differ", size)
		}
	}
}
