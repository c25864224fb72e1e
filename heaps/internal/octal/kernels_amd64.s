//go:build !purego

#include "textflag.h"

// The scans compare 256 bytes a step, from the end. AX is the offset of a step; the last may overlap the one before.
// NEXT_STEP leaves the flags at "not equal" if the step has found a match, and at "equal" if it was the last.
#define NEXT_STEP \
	JNE     done; \
	TESTQ   AX, AX; \
	JEQ     done; \
	SUBQ    $256, AX; \
	CMOVQLT DX, AX; \
	JMP     step

// DIFFER512 leaves a zero word in z wherever a^b is the value in Z0.
#define DIFFER512(at, z) \
	VMOVDQU64  at(SI)(AX*1), z; \
	VPTERNLOGD $0x96, at(DI)(AX*1), Z0, z

// func anyXorAVX512(a, b []uint16, value uint16) bool
TEXT ·anyXorAVX512(SB), NOSPLIT, $0-57
	MOVQ         a_base+0(FP), SI
	MOVQ         a_len+8(FP), CX
	MOVQ         b_base+24(FP), DI
	MOVWLZX      value+48(FP), AX
	VPBROADCASTW AX, Z0
	LEAQ         -256(CX)(CX*1), AX
	XORQ         DX, DX

step:
	DIFFER512(0, Z1)
	DIFFER512(64, Z2)
	DIFFER512(128, Z3)
	DIFFER512(192, Z4)
	VPMINUW   Z2, Z1, Z1
	VPMINUW   Z4, Z3, Z3
	VPMINUW   Z3, Z1, Z1
	VPTESTNMW Z1, Z1, K1
	KORTESTD  K1, K1
	NEXT_STEP

done:
	SETNE ret+56(FP)
	VZEROUPPER
	RET

// MATCH256 adds to Y1 the words in which a^b is the value in Y0.
#define MATCH256(at) \
	VPXOR    at(SI)(AX*1), Y0, Y2; \
	VPCMPEQW at(DI)(AX*1), Y2, Y2; \
	VPOR     Y2, Y1, Y1

// func anyXorAVX2(a, b []uint16, value uint16) bool
TEXT ·anyXorAVX2(SB), NOSPLIT, $0-57
	MOVQ         a_base+0(FP), SI
	MOVQ         a_len+8(FP), CX
	MOVQ         b_base+24(FP), DI
	MOVWLZX      value+48(FP), AX
	VMOVD        AX, X0
	VPBROADCASTW X0, Y0
	VPXOR        Y1, Y1, Y1
	LEAQ         -256(CX)(CX*1), AX
	XORQ         DX, DX

step:
	MATCH256(0)
	MATCH256(32)
	MATCH256(64)
	MATCH256(96)
	MATCH256(128)
	MATCH256(160)
	MATCH256(192)
	MATCH256(224)
	VPTEST  Y1, Y1
	NEXT_STEP

done:
	SETNE ret+56(FP)
	VZEROUPPER
	RET

// The gathers keep the union of each slot in registers. BX walks the groups, SI is the window, and DX has
// the flip in both halves, so that one load and one XOR give the offsets of two slots, in R8 and R9.
#define TWO_OFFSETS(at) \
	MOVQ at(BX), R9; \
	XORQ DX, R9; \
	MOVL R9, R8; \
	SHRQ $32, R9

#define DOUBLE_FLIP \
	MOVQ DX, AX; \
	SHLQ $32, AX; \
	ORQ  AX, DX

#define READ512(at, a0, a1, b0, b1) \
	TWO_OFFSETS(at); \
	VPORQ (SI)(R8*1), a0, a0; \
	VPORQ 64(SI)(R8*1), a1, a1; \
	VPORQ (SI)(R9*1), b0, b0; \
	VPORQ 64(SI)(R9*1), b1, b1

// FOLD512 shifts a slot's union into stay (Z0, Z1) and drop (Z16, Z17).
#define FOLD512(slot, z0, z1) \
	VPSRLQ $slot, z0, Z18; \
	VPSRLQ $slot, z1, Z19; \
	VPSLLQ $(64-slot), z0, z0; \
	VPSLLQ $(64-slot), z1, z1; \
	VPORQ  Z18, Z0, Z0; \
	VPORQ  Z19, Z1, Z1; \
	VPORQ  z0, Z16, Z16; \
	VPORQ  z1, Z17, Z17

#define CLEAR4(a, b, c, d) \
	VPXOR a, a, a; \
	VPXOR b, b, b; \
	VPXOR c, c, c; \
	VPXOR d, d, d

// func gatherAVX512(hits *gathered, window []byte, list probes, flip uint32)
TEXT ·gatherAVX512(SB), NOSPLIT, $0-60
	MOVQ hits+0(FP), DI
	MOVQ window_base+8(FP), SI
	MOVQ list_base+32(FP), BX
	MOVQ list_len+40(FP), CX
	MOVL flip+56(FP), DX
	DOUBLE_FLIP
	VMOVDQU64 (DI), Z0
	VMOVDQU64 64(DI), Z1
	VMOVDQU64 128(DI), Z16
	VMOVDQU64 192(DI), Z17
	CLEAR4(X2, X3, X4, X5)
	CLEAR4(X6, X7, X8, X9)
	CLEAR4(X10, X11, X12, X13)
	VPXOR X14, X14, X14
	VPXOR X15, X15, X15

group:
	READ512(0, Z0, Z1, Z2, Z3)
	READ512(8, Z4, Z5, Z6, Z7)
	READ512(16, Z8, Z9, Z10, Z11)
	READ512(24, Z12, Z13, Z14, Z15)
	ADDQ $32, BX
	DECQ CX
	JNE  group

	FOLD512(1, Z2, Z3)
	FOLD512(2, Z4, Z5)
	FOLD512(3, Z6, Z7)
	FOLD512(4, Z8, Z9)
	FOLD512(5, Z10, Z11)
	FOLD512(6, Z12, Z13)
	FOLD512(7, Z14, Z15)
	VMOVDQU64 Z0, (DI)
	VMOVDQU64 Z1, 64(DI)
	VMOVDQU64 Z16, 128(DI)
	VMOVDQU64 Z17, 192(DI)
	VZEROUPPER
	RET

#define READ256(at, a, b) \
	TWO_OFFSETS(at); \
	VPOR (SI)(R8*1), a, a; \
	VPOR (SI)(R9*1), b, b

// FOLD256 shifts a slot's union into stay (Y0) and drop (Y8).
#define FOLD256(slot, y) \
	VPSRLQ $slot, y, Y9; \
	VPSLLQ $(64-slot), y, y; \
	VPOR   Y9, Y0, Y0; \
	VPOR   y, Y8, Y8

// func gatherAVX2(hits *gathered, window []byte, list probes, flip uint32)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-60
	MOVQ hits+0(FP), DI
	MOVQ window_base+8(FP), SI
	MOVL flip+56(FP), DX
	DOUBLE_FLIP
	MOVQ $4, R10

quarter:
	MOVQ    list_base+32(FP), BX
	MOVQ    list_len+40(FP), CX
	CLEAR4(X0, X1, X2, X3)
	CLEAR4(X4, X5, X6, X7)
	VMOVDQU (DI), Y0
	VMOVDQU 128(DI), Y8

group:
	READ256(0, Y0, Y1)
	READ256(8, Y2, Y3)
	READ256(16, Y4, Y5)
	READ256(24, Y6, Y7)
	ADDQ $32, BX
	DECQ CX
	JNE  group

	FOLD256(1, Y1)
	FOLD256(2, Y2)
	FOLD256(3, Y3)
	FOLD256(4, Y4)
	FOLD256(5, Y5)
	FOLD256(6, Y6)
	FOLD256(7, Y7)
	VMOVDQU Y0, (DI)
	VMOVDQU Y8, 128(DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	DECQ    R10
	JNE     quarter
	VZEROUPPER
	RET

// SWAP256 does a quarter of the rows at SI and DI, with the size in Y0 and the mask in Y1.
#define SWAP256(at) \
	VMOVDQU at(SI), Y2; \
	VMOVDQU at(DI), Y3; \
	VPSRLVQ Y0, Y2, Y4; \
	VPXOR   Y3, Y4, Y4; \
	VPAND   Y1, Y4, Y4; \
	VPXOR   Y4, Y3, Y3; \
	VPSLLVQ Y0, Y4, Y4; \
	VPXOR   Y4, Y2, Y2; \
	VMOVDQU Y2, at(SI); \
	VMOVDQU Y3, at(DI)

// func swapCornersAVX2(s *square, size uint, mask uint64)
TEXT ·swapCornersAVX2(SB), NOSPLIT, $0-24
	MOVQ         s+0(FP), BX
	MOVQ         size+8(FP), CX
	VPBROADCASTQ size+8(FP), Y0
	VPBROADCASTQ mask+16(FP), Y1
	SHLQ         $7, CX            // from here on rows are counted in bytes
	MOVQ         CX, DX
	NOTQ         DX
	XORQ         AX, AX

row:
	LEAQ (BX)(AX*1), SI
	LEAQ (SI)(CX*1), DI
	SWAP256(0)
	SWAP256(32)
	SWAP256(64)
	SWAP256(96)
	LEAQ 128(AX)(CX*1), AX
	ANDQ DX, AX
	CMPQ AX, $(64*128)
	JLT  row
	VZEROUPPER
	RET
