//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "activate_amd64.h"

// WIDEN adds the 32 signed bytes of y, whose low half is x, to two registers of words.
#define WIDEN(y, x, low, high) \
	VPMOVSXBW x, Y14; VPADDW Y14, low, low; \
	VEXTRACTI128 $1, y, x; \
	VPMOVSXBW x, Y14; VPADDW Y14, high, high

// WEIGH adds to four registers the pair of inputs in Y8 times their weights.
#define WEIGH(offset, a, b, c, d) \
	VPMADDWD (offset+0)(SI), Y8, Y9; VPADDD Y9, a, a; \
	VPMADDWD (offset+32)(SI), Y8, Y9; VPADDD Y9, b, b; \
	VPMADDWD (offset+64)(SI), Y8, Y9; VPADDD Y9, c, c; \
	VPMADDWD (offset+96)(SI), Y8, Y9; VPADDD Y9, d, d

// NARROW shifts the double words of two registers, and packs them in order into the first.
#define NARROW(bits, a, b) \
	VPSRAD $bits, a, a; VPSRAD $bits, b, b; \
	VPACKSSDW b, a, a; VPERMQ $0xd8, a, a

// TOTAL adds up the double words of Y0 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0; \
	VPSHUFD $0x4e, X0, X1; VPADDD X1, X0, X0; \
	VPSHUFD $0xb1, X0, X1; VPADDD X1, X0, X0; \
	VMOVD X0, AX

#define LOAD(from, offset, a, b, c, d) \
	VMOVDQU (offset+0)(from), a; VMOVDQU (offset+32)(from), b; \
	VMOVDQU (offset+64)(from), c; VMOVDQU (offset+96)(from), d

TEXT ·shiftAVX2(SB), NOSPLIT, $0-64
	MOVQ pool+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ were_base+32(FP), BX
	MOVQ were_len+40(FP), CX
	MOVQ now+56(FP), DX
	VPXOR Y15, Y15, Y15
	LOAD(DI, 0, Y4, Y5, Y6, Y7)
	JMP more

cell:
	ROWS(BX)
	VIEW(0, Y0)
	VIEW(32, Y1)
	MOVWLZX Cell_At(BX), AX
	SHLL $4, AX
	ADDQ DX, AX
	ROWS(AX)
	VIEW(0, Y2)
	VIEW(32, Y3)
	VPSUBB Y0, Y2, Y0
	VPSUBB Y1, Y3, Y1
	WIDEN(Y0, X0, Y4, Y5)
	WIDEN(Y1, X1, Y6, Y7)
	ADDQ $Cell__size, BX

more:
	DECQ CX
	JGE cell
	VMOVDQU Y4, (DI)
	VMOVDQU Y5, 32(DI)
	VMOVDQU Y6, 64(DI)
	VMOVDQU Y7, 96(DI)
	VZEROUPPER
	RET

TEXT ·thinkAVX2(SB), NOSPLIT, $0-36
	MOVQ pool+0(FP), BX
	MOVQ h+8(FP), DX
	MOVQ bias+16(FP), AX
	MOVQ hidden+24(FP), DI
	LEAQ head_mix(DX), SI
	LOAD(AX, 0, Y0, Y1, Y2, Y3)
	XORL CX, CX

pair:
	VPBROADCASTD (BX)(CX*4), Y8
	WEIGH(0, Y0, Y1, Y2, Y3)
	ADDQ $128, SI
	INCL CX
	CMPL CX, $(const_Channels/2)
	JB pair

	VPXOR Y15, Y15, Y15
	NARROW(const_mixShift, Y0, Y1)
	NARROW(const_mixShift, Y2, Y3)
	VPMAXSW Y15, Y0, Y0
	VPMAXSW Y15, Y2, Y2
	VMOVDQU Y0, (DI)
	VMOVDQU Y2, 32(DI)
	VPMADDWD head_value(DX), Y0, Y0
	VPMADDWD (head_value+32)(DX), Y2, Y2
	VPADDD Y2, Y0, Y0
	TOTAL
	MOVL AX, ret+32(FP)
	VZEROUPPER
	RET

TEXT ·askAVX2(SB), NOSPLIT, $0-24
	MOVQ hidden+0(FP), BX
	MOVQ h+8(FP), DX
	MOVQ query+16(FP), DI
	LEAQ head_query(DX), SI
	LOAD(DX, head_queryBias, Y0, Y1, Y2, Y3)
	LOAD(DX, head_queryBias+128, Y4, Y5, Y6, Y7)
	XORL CX, CX

pair:
	VPBROADCASTD (BX)(CX*4), Y8
	WEIGH(0, Y0, Y1, Y2, Y3)
	WEIGH(128, Y4, Y5, Y6, Y7)
	ADDQ $256, SI
	INCL CX
	CMPL CX, $(const_Hidden/2)
	JB pair

	NARROW(const_queryShift, Y0, Y1)
	NARROW(const_queryShift, Y2, Y3)
	NARROW(const_queryShift, Y4, Y5)
	NARROW(const_queryShift, Y6, Y7)
	VPACKSSWB Y2, Y0, Y0
	VPACKSSWB Y6, Y4, Y4
	VPERMQ $0xd8, Y0, Y0
	VPERMQ $0xd8, Y4, Y4
	VMOVDQU Y0, (DI)
	VMOVDQU Y4, 32(DI)
	VZEROUPPER
	RET

TEXT ·rateAVX2(SB), NOSPLIT, $0-64
	MOVQ query+0(FP), AX
	MOVQ table_base+8(FP), SI
	MOVQ cells+32(FP), DX
	MOVQ moves_base+40(FP), DI
	MOVQ moves_len+48(FP), CX
	VMOVDQU (AX), Y4
	VMOVDQU 32(AX), Y5
	VPXOR Y15, Y15, Y15
	VPCMPEQW Y6, Y6, Y6
	VPSRLW $15, Y6, Y6
	JMP more

move:
	MOVL (DI), BX
	SHLL $4, BX
	ADDQ DX, BX
	ROWS(BX)
	VIEW(0, Y0)
	VIEW(32, Y1)
	VPMADDUBSW Y4, Y0, Y0
	VPMADDUBSW Y5, Y1, Y1
	VPMADDWD Y6, Y0, Y0
	VPMADDWD Y6, Y1, Y1
	VPADDD Y1, Y0, Y0
	TOTAL
	SARL $const_promiseShift, AX
	SHLL $10, AX
	ADDL AX, (DI)
	ADDQ $4, DI

more:
	DECQ CX
	JGE move
	VZEROUPPER
	RET
