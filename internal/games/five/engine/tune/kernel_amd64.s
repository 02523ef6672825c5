//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "../network/activate_amd64.h"

#define CONSTANT(bits, x, y) MOVL $bits, AX; VMOVD AX, x; VPBROADCASTD x, y

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ to_base+0(FP), DI
	MOVQ to_len+8(FP), CX
	MOVQ from_base+24(FP), SI
	VBROADCASTSS scale+48(FP), Y0

eight:
	VMOVUPS -32(DI)(CX*4), Y1
	VFMADD231PS -32(SI)(CX*4), Y0, Y1
	VMOVUPS Y1, -32(DI)(CX*4)
	SUBQ $8, CX
	JG eight
	VZEROUPPER
	RET

TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), SI
	VXORPS Y0, Y0, Y0

eight:
	VMOVUPS -32(DI)(CX*4), Y1
	VFMADD231PS -32(SI)(CX*4), Y1, Y0
	SUBQ $8, CX
	JG eight
	VEXTRACTF128 $1, Y0, X1
	VADDPS X1, X0, X0
	VHADDPS X0, X0, X0
	VHADDPS X0, X0, X0
	VMOVSS X0, ret+48(FP)
	VZEROUPPER
	RET

TEXT ·adamAVX2(SB), NOSPLIT, $0-104
	MOVQ weights_base+0(FP), DI
	MOVQ weights_len+8(FP), CX
	MOVQ slopes_base+24(FP), SI
	MOVQ momentum_base+48(FP), R8
	MOVQ variance_base+72(FP), R9
	MOVQ p+96(FP), BX
	VBROADCASTSS pace_rate(BX), Y7
	VBROADCASTSS pace_decay(BX), Y8
	VBROADCASTSS pace_floor(BX), Y9
	CONSTANT(0x3dcccccd, X10, Y10) // momentumRate
	CONSTANT(0x3ba3d70a, X11, Y11) // varianceRate
	CONSTANT(0x2b8cbccc, X12, Y12) // 1e-12
	CONSTANT(0x407d70a4, X13, Y13) // network.Most
	CONSTANT(0xc07d70a4, X14, Y14)

eight:
	SUBQ $8, CX
	VMOVUPS (SI)(CX*4), Y0
	VMOVUPS (R8)(CX*4), Y1
	VMOVUPS (R9)(CX*4), Y2
	VMOVUPS (DI)(CX*4), Y3
	VADDPS Y12, Y0, Y4
	VSUBPS Y1, Y4, Y4
	VFMADD231PS Y10, Y4, Y1
	VFMADD213PS Y12, Y0, Y0
	VSUBPS Y2, Y0, Y0
	VFMADD231PS Y11, Y0, Y2
	VMOVUPS Y1, (R8)(CX*4)
	VMOVUPS Y2, (R9)(CX*4)
	VSQRTPS Y2, Y2
	VADDPS Y9, Y2, Y2
	VDIVPS Y2, Y1, Y1
	VFMADD231PS Y8, Y3, Y1
	VFNMADD231PS Y7, Y1, Y3
	VMINPS Y13, Y3, Y3
	VMAXPS Y14, Y3, Y3
	VMOVUPS Y3, (DI)(CX*4)
	JG eight
	VZEROUPPER
	RET

// PULL adds eight channels of the sum on the stack, times the pull in Y8, to a register.
#define PULL(eighth, total) \
	VPMOVSXBD (8*eighth)(SP), Y9; VCVTDQ2PS Y9, Y9; VFMADD231PS Y8, Y9, total

TEXT ·gatherAVX2(SB), NOSPLIT, $64-72
	MOVQ table_base+8(FP), SI
	MOVQ cells+32(FP), DX
	MOVQ moves_base+40(FP), DI
	MOVQ moves_len+48(FP), CX
	MOVQ pulls+64(FP), R13
	VZEROALL
	JMP more

move:
	MOVL (DI)(CX*4), BX
	VBROADCASTSS (R13)(BX*4), Y8
	SHLL $4, BX
	ADDQ DX, BX
	ROWS(BX)
	VIEW(0, Y9)
	VIEW(32, Y10)
	VMOVDQU Y9, (SP)
	VMOVDQU Y10, 32(SP)
	PULL(0, Y0); PULL(1, Y1); PULL(2, Y2); PULL(3, Y3)
	PULL(4, Y4); PULL(5, Y5); PULL(6, Y6); PULL(7, Y7)

more:
	DECQ CX
	JGE move
	MOVQ total+0(FP), DI
	VMOVUPS Y0, (DI); VMOVUPS Y1, 32(DI); VMOVUPS Y2, 64(DI); VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI); VMOVUPS Y5, 160(DI); VMOVUPS Y6, 192(DI); VMOVUPS Y7, 224(DI)
	VZEROUPPER
	RET

// UNCLIPPED stores on the stack which of 32 channels are neither 0 nor 127, given ones in Y13.
#define UNCLIPPED(offset) \
	VIEW(offset, Y0); VPADDB Y13, Y0, Y0; VPCMPGTB Y13, Y0, Y0; VMOVDQU Y0, offset(SP)

#define ADD(eighth, row) \
	VADDPS (32*eighth)(DI)(row*4), Y0, Y1; VMOVUPS Y1, (32*eighth)(DI)(row*4)

// SLOPE adds the slopes of eight channels to all five rows.
#define SLOPE(eighth) \
	VMOVUPS (32*eighth)(DX), Y0; VFMADD231PS (32*eighth)(R13), Y8, Y0; \
	VPMOVSXBD (8*eighth)(SP), Y1; VPAND Y1, Y0, Y0; \
	ADD(eighth, R8); ADD(eighth, R9); ADD(eighth, R10); ADD(eighth, R11); ADD(eighth, R12)

TEXT ·scatterAVX2(SB), NOSPLIT, $64-96
	MOVQ slopes_base+0(FP), DI
	MOVQ table_base+24(FP), SI
	MOVQ cells_base+48(FP), BX
	MOVQ cells_len+56(FP), CX
	MOVQ poolSlope+72(FP), DX
	MOVQ query+80(FP), R13
	VPXOR Y15, Y15, Y15
	CONSTANT(0x01010101, X13, Y13)
	JMP more

cell:
	MOVWLZX 10(BX), AX // At
	MOVQ pulls+88(FP), R8
	VBROADCASTSS (R8)(AX*4), Y8
	ROWS(BX)
	UNCLIPPED(0)
	UNCLIPPED(32)
	SLOPE(0); SLOPE(1); SLOPE(2); SLOPE(3)
	SLOPE(4); SLOPE(5); SLOPE(6); SLOPE(7)
	ADDQ $16, BX

more:
	DECQ CX
	JGE cell
	VZEROUPPER
	RET
