//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "../network/field_amd64.h"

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

// These have the hearing in DI, which begins with its field.

// PULL adds eight channels at an offset of the voice at AX, times the pull in Y8, to a register.
#define PULL(offset, total) \
	VPMOVSXBD (offset)(AX), Y9; VCVTDQ2PS Y9, Y9; VFMADD231PS Y8, Y9, total

TEXT ·gatherAVX2(SB), NOSPLIT, $0-40
	MOVQ h+0(FP), DI
	MOVQ moves_base+8(FP), SI
	MOVQ moves_len+16(FP), CX
	VZEROALL
	JMP more

move:
	MOVL (SI)(CX*4), AX
	VBROADCASTSS hearing_pulls(DI)(AX*4), Y8
	SHLL $5, AX
	LEAQ VOICES(DI)(AX*1), AX
	PULL(0, Y0); PULL(8, Y1); PULL(16, Y2); PULL(24, Y3)
	PULL(ECHO, Y4); PULL(ECHO+8, Y5); PULL(ECHO+16, Y6); PULL(ECHO+24, Y7)

more:
	DECQ CX
	JGE move
	MOVQ total+32(FP), DI
	VMOVUPS Y0, (DI); VMOVUPS Y1, 32(DI); VMOVUPS Y2, 64(DI); VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI); VMOVUPS Y5, 160(DI); VMOVUPS Y6, 192(DI); VMOVUPS Y7, 224(DI)
	VZEROUPPER
	RET

// Masks, of a byte for each channel, lie on the stack: those of the four lines, and then these.
#define OPEN 128
#define TOP_VOICE 160
#define TOP_ECHO 192

#define SCATTER \
	MOVQ hearing_table(DI), SI; MOVQ hearing_rowSlopes(DI), R13; LEAQ hearing_cells(DI), DX; \
	VPXOR Y15, Y15, Y15; CONSTANT(0x01010101, X13, Y13)

// SLOT points R14 at the voice's slopes for the index in AX.
#define SLOT \
	MOVL AX, R14; SHRL $5, R14; IMULL $(const_pitch-32), R14; LEAL (3*const_pitch)(AX)(R14*1), R14; \
	SHLL $7, R14; LEAQ hearing_voiceSlopes(DI)(R14*1), R14

// UNCLIPPED stores the mask of a sound's channels that are neither 0 nor 127, given ones in Y13.
#define UNCLIPPED(sound, mask) VPADDB Y13, sound, sound; VPCMPGTB Y13, sound, sound; VMOVDQU sound, mask(SP)
#define MASKED(eighth, mask, from, to) VPMOVSXBD (mask+8*eighth)(SP), Y7; VPAND from, Y7, to
#define ADD(slope, to) VADDPS to, slope, Y7; VMOVUPS Y7, to

// SLOPE is hearing.slope in Y0, for eight channels of a point's voice (part 0) or echo (1).
#define SLOPE(eighth, part, top) \
	MASKED(eighth, top, (hearing_poolSlope+256+128*part+32*eighth)(DI), Y0); \
	VADDPS (hearing_poolSlope+128*part+32*eighth)(DI), Y0, Y0; \
	VFMADD231PS (hearing_query+128*part+32*eighth)(DI), Y8, Y0

#define ALONG(eighth, line, row, step) \
	MASKED(eighth, 32*line, Y0, Y1); ADD(Y1, (128+32*eighth)(R13)(row*4)); VMULPS Y12, Y1, Y1; \
	ADD(Y1, (32*eighth-256*(step))(R14)); ADD(Y1, (32*eighth-128*(step))(R14)); \
	ADD(Y1, (32*eighth+128*(step))(R14)); ADD(Y1, (32*eighth+256*(step))(R14))

#define ECHO_SLOPES(eighth) \
	SLOPE(eighth, 0, TOP_VOICE); ADD(Y0, (32*eighth)(R14)); \
	SLOPE(eighth, 1, TOP_ECHO); MASKED(eighth, OPEN, Y0, Y0); ADD(Y0, (128+32*eighth)(R13)(R12*4)); \
	ALONG(eighth, 0, R8, 1); ALONG(eighth, 1, R9, const_pitch); ALONG(eighth, 2, R10, const_pitch+1); ALONG(eighth, 3, R11, const_pitch-1)

TEXT ·scatterEchoesAVX2(SB), NOSPLIT, $224-32
	MOVQ h+0(FP), DI
	MOVQ points_base+8(FP), BX
	MOVQ points_len+16(FP), CX
	SCATTER
	CONSTANT(0x3f000000, X12, Y12) // a half
	JMP more

point:
	MOVWLZX (BX)(CX*2), AX
	VBROADCASTSS hearing_pulls(DI)(AX*4), Y8
	SLOT
	POINT
	HEAR(R8, ACROSS, Y0); HEAR(R9, DOWN, Y1); HEAR(R10, SLANT, Y2); HEAR(R11, RISE, Y3)
	UNCLIPPED(Y0, 0); UNCLIPPED(Y1, 32); UNCLIPPED(Y2, 64); UNCLIPPED(Y3, 96)
	VMOVDQU (AX), Y0
	VPCMPEQB hearing_maxima(DI), Y0, Y0
	VMOVDQU Y0, TOP_VOICE(SP)
	VMOVDQU ECHO(AX), Y1
	VPCMPEQB (hearing_maxima+32)(DI), Y1, Y0
	VMOVDQU Y0, TOP_ECHO(SP)
	UNCLIPPED(Y1, OPEN)
	ECHO_SLOPES(0); ECHO_SLOPES(1); ECHO_SLOPES(2); ECHO_SLOPES(3)

more:
	DECQ CX
	JGE point
	VZEROUPPER
	RET

#define VOICE_SLOPES(eighth) \
	MASKED(eighth, OPEN, (32*eighth)(R14), Y0); \
	ADD(Y0, (32*eighth)(R13)(R8*4)); ADD(Y0, (32*eighth)(R13)(R9*4)); ADD(Y0, (32*eighth)(R13)(R10*4)); \
	ADD(Y0, (32*eighth)(R13)(R11*4)); ADD(Y0, (32*eighth)(R13)(R12*4))

TEXT ·scatterVoicesAVX2(SB), NOSPLIT, $224-32
	MOVQ h+0(FP), DI
	MOVQ cells_base+8(FP), BX
	MOVQ cells_len+16(FP), CX
	SCATTER
	JMP more

cell:
	MOVWLZX 10(BX), AX // At
	SLOT
	POINT
	VMOVDQU (AX), Y0
	UNCLIPPED(Y0, OPEN)
	VOICE_SLOPES(0); VOICE_SLOPES(1); VOICE_SLOPES(2); VOICE_SLOPES(3)
	ADDQ $16, BX

more:
	DECQ CX
	JGE cell
	VZEROUPPER
	RET
