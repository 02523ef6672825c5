//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "field_amd64.h"

// TALLY adds a sound to its pool. The words of all take both their bytes, and those of odd the high one.
#define TALLY(sound, all, odd, most) \
	VPADDW sound, all, all; VPMAXUB sound, most, most; VPSRLW $8, sound, sound; VPADDW sound, odd, odd

// POOL stores such a tally, at an offset of the pool in DI.
#define POOL(offset, all, odd, most, lowMost) \
	VPSLLW $8, odd, Y0; VPSUBW Y0, all, all; \
	VPUNPCKLWD odd, all, Y0; VPUNPCKHWD odd, all, Y1; \
	VPERM2I128 $0x20, Y1, Y0, Y2; VMOVDQU Y2, offset(DI); \
	VPERM2I128 $0x31, Y1, Y0, Y2; VMOVDQU Y2, (offset+32)(DI); \
	VPMOVZXBW lowMost, Y0; VPSLLW $const_maximumShift, Y0, Y0; VMOVDQU Y0, (offset+2*const_Channels)(DI); \
	VEXTRACTI128 $1, most, X0; VPMOVZXBW X0, Y0; VPSLLW $const_maximumShift, Y0, Y0; VMOVDQU Y0, (offset+2*const_Channels+32)(DI)

// WEIGH sets Y0 to Y3 to the bias at AX, and adds so many inputs at BX times their fans at SI, which it passes.
#define WEIGH(inputs, loop) \
	VMOVDQU (AX), Y0; VMOVDQU 32(AX), Y1; VMOVDQU 64(AX), Y2; VMOVDQU 96(AX), Y3; \
	XORL CX, CX; \
loop: \
	VPBROADCASTD (BX)(CX*2), Y8; \
	VPMADDWD (SI), Y8, Y9; VPADDD Y9, Y0, Y0; \
	VPMADDWD 32(SI), Y8, Y9; VPADDD Y9, Y1, Y1; \
	VPMADDWD 64(SI), Y8, Y9; VPADDD Y9, Y2, Y2; \
	VPMADDWD 96(SI), Y8, Y9; VPADDD Y9, Y3, Y3; \
	ADDQ $128, SI; ADDL $2, CX; CMPL CX, $inputs; JB loop

// NARROW shifts the double words of two registers, and packs them in order into the first.
#define NARROW(bits, a, b) \
	VPSRAD $bits, a, a; VPSRAD $bits, b, b; \
	VPACKSSDW b, a, a; VPERMQ $0xd8, a, a

// CONCLUDE stores half a layer at an offset of DI, and adds its share of the value to Y7.
#define CONCLUDE(offset, a, b) \
	NARROW(const_layerShift, a, b); VPMAXSW Y15, a, a; VMOVDQU a, offset(DI); \
	VPMADDWD (head_value+offset)(DX), a, a; VPADDD a, Y7, Y7

// QUERY stores half a query at an offset of DI.
#define QUERY(offset) \
	NARROW(const_queryShift, Y0, Y1); NARROW(const_queryShift, Y2, Y3); \
	VPACKSSWB Y2, Y0, Y0; VPERMQ $0xd8, Y0, Y0; VMOVDQU Y0, offset(DI)

// TOTAL adds up the double words of Y7 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y7, X1; VPADDD X1, X7, X7; \
	VPSHUFD $0x4e, X7, X1; VPADDD X1, X7, X7; \
	VPSHUFD $0xb1, X7, X1; VPADDD X1, X7, X7; \
	VMOVD X7, AX

TEXT ·voiceAVX2(SB), NOSPLIT, $0-64
	MOVQ f+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ now+32(FP), DX
	MOVQ changed_base+40(FP), BX
	MOVQ changed_len+48(FP), CX
	VPXOR Y15, Y15, Y15
	JMP more

cell:
	MOVWLZX Cell_At(BX), AX
	POINT
	VMOVDQU (SI)(R8*1), Y0
	VPADDSB (SI)(R9*1), Y0, Y0
	VMOVDQU (SI)(R10*1), Y1
	VPADDSB (SI)(R11*1), Y1, Y1
	VPADDSB Y1, Y0, Y0
	VPADDSB (SI)(R12*1), Y0, Y0
	VPMAXSB Y15, Y0, Y0
	VMOVDQU Y0, (AX)
	ADDQ $Cell__size, BX

more:
	DECQ CX
	JGE cell
	VZEROUPPER
	RET

TEXT ·listenAVX2(SB), NOSPLIT, $0-72
	MOVQ f+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ cells+32(FP), DX
	MOVQ points_base+40(FP), R13
	MOVQ points_len+48(FP), CX
	SHLQ $6, CX
	VPXOR Y4, Y4, Y4; VPXOR Y5, Y5, Y5; VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7; VPXOR Y8, Y8, Y8; VPXOR Y9, Y9, Y9; VPXOR Y15, Y15, Y15
	JMP word

point:
	TZCNTQ BX, AX
	ADDL CX, AX
	POINT
	HEAR(R8, ACROSS, Y0); HEAR(R9, DOWN, Y1); HEAR(R10, SLANT, Y2); HEAR(R11, RISE, Y3)
	VPADDSB 32(SI)(R12*1), Y0, Y0
	VPADDSB Y1, Y0, Y0
	VPADDSB Y2, Y0, Y0
	VPADDSB Y3, Y0, Y0
	VPMAXSB Y15, Y0, Y0
	VMOVDQU (AX), Y1
	VMOVDQU Y0, ECHO(AX)
	TALLY(Y1, Y4, Y5, Y6)
	TALLY(Y0, Y7, Y8, Y9)
	NEXT_POINT(point, word, done)

done:
	MOVQ pool+64(FP), DI
	POOL(0, Y4, Y5, Y6, X6)
	POOL(64, Y7, Y8, Y9, X9)
	VZEROUPPER
	RET

TEXT ·thinkAVX2(SB), NOSPLIT, $0-36
	MOVQ pool+0(FP), BX
	MOVQ h+8(FP), DX
	MOVQ bias+16(FP), AX
	MOVQ thought+24(FP), DI
	VPXOR Y7, Y7, Y7
	VPXOR Y15, Y15, Y15
	LEAQ head_mix(DX), SI
	WEIGH(const_Inputs, mix)
	CONCLUDE(0, Y0, Y1)
	CONCLUDE(32, Y2, Y3)
	LEAQ head_deep(DX), SI
	LEAQ head_deepBias(DX), AX
	MOVQ DI, BX
	WEIGH(const_Hidden, deep)
	CONCLUDE(64, Y0, Y1)
	CONCLUDE(96, Y2, Y3)
	TOTAL
	MOVL AX, ret+32(FP)
	VZEROUPPER
	RET

TEXT ·askAVX2(SB), NOSPLIT, $0-24
	MOVQ thought+0(FP), BX
	MOVQ h+8(FP), DX
	MOVQ query+16(FP), DI
	LEAQ head_query(DX), SI
	LEAQ head_queryBias(DX), AX
	WEIGH(const_Hidden, voice)
	QUERY(0)
	ADDQ $128, AX
	WEIGH(const_Hidden, echo)
	QUERY(32)
	VZEROUPPER
	RET

TEXT ·rateAVX2(SB), NOSPLIT, $0-40
	MOVQ f+0(FP), DI
	MOVQ query+8(FP), AX
	MOVQ moves_base+16(FP), SI
	MOVQ moves_len+24(FP), CX
	VMOVDQU (AX), Y4
	VMOVDQU 32(AX), Y5
	VPCMPEQW Y6, Y6, Y6
	VPSRLW $15, Y6, Y6
	JMP more

move:
	MOVL (SI)(CX*4), BX
	SHLL $5, BX
	VMOVDQU VOICES(DI)(BX*1), Y0
	VMOVDQU (VOICES+ECHO)(DI)(BX*1), Y1
	VPMADDUBSW Y4, Y0, Y0
	VPMADDUBSW Y5, Y1, Y1
	VPMADDWD Y6, Y0, Y0
	VPMADDWD Y6, Y1, Y1
	VPADDD Y1, Y0, Y7
	TOTAL
	SARL $const_promiseShift, AX
	SHLL $10, AX
	ADDL AX, (SI)(CX*4)

more:
	DECQ CX
	JGE move
	VZEROUPPER
	RET
