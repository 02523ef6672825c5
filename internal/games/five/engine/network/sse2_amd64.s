//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "field_amd64.h"

// These work on one side's 16 channels at a time. Go promises no alignment, so all is loaded by MOVOU.
#define WITH(op, from, to) MOVOU from, X14; op X14, to

// CLIP zeroes the negative bytes of a register, by way of another.
#define CLIP(from, to) PXOR to, to; PCMPGTB from, to; PANDN from, to

#define VOICE(view) \
	MOVOU view(SI)(R8*1), X0; WITH(PADDSB, view(SI)(R9*1), X0); \
	MOVOU view(SI)(R10*1), X1; WITH(PADDSB, view(SI)(R11*1), X1); \
	PADDSB X1, X0; WITH(PADDSB, view(SI)(R12*1), X0); CLIP(X0, X1); MOVOU X1, view(AX)

// ADD_HEARD adds to X0 what is heard along one line.
#define ADD_HEARD(row, step) \
	MOVOU (-step)(AX), X1; WITH(PAVGB, step(AX), X1); \
	MOVOU (-2*step)(AX), X2; WITH(PAVGB, (2*step)(AX), X2); \
	WITH(PADDSB, 32(SI)(row*1), X1); PADDSB X2, X1; CLIP(X1, X2); PADDSB X2, X0

// TALLY adds X1 to its pool, given zero in X13.
#define TALLY(low, high, most) \
	PMAXUB X1, most; MOVO X1, X2; PUNPCKLBW X13, X1; PUNPCKHBW X13, X2; PADDW X1, low; PADDW X2, high

#define POOL(offset, low, high, most) \
	MOVOU low, offset(AX); MOVOU high, (offset+16)(AX); \
	MOVO most, X1; PUNPCKLBW X13, most; PUNPCKHBW X13, X1; PSLLW $const_maximumShift, most; PSLLW $const_maximumShift, X1; \
	MOVOU most, (offset+2*const_Channels)(AX); MOVOU X1, (offset+2*const_Channels+16)(AX)

#define EIGHT(each) each(0, X0); each(16, X1); each(32, X2); each(48, X3); each(64, X4); each(80, X5); each(96, X6); each(112, X7)
#define LOAD(offset, total) MOVOU offset(DI), total
#define STORE(offset, total) MOVOU total, offset(DI)
#define WEIGH(offset, total) MOVOU offset(SI), X9; PMADDWL X8, X9; PADDL X9, total

// WIDEN spreads 16 of the query's channels over two registers, which DOT multiplies by a sound's.
#define WIDEN(offset, low, high) MOVOU offset(AX), low; MOVO low, high; PUNPCKLBW low, low; PUNPCKHBW high, high; PSRAW $8, low; PSRAW $8, high
#define DOT(offset, low, high) \
	MOVOU (VOICES+offset)(DI)(BX*1), X9; MOVO X9, X10; PUNPCKLBW X13, X9; PUNPCKHBW X13, X10; \
	PMADDWL low, X9; PMADDWL high, X10; PADDL X9, X8; PADDL X10, X8

TEXT ·voiceSSE2(SB), NOSPLIT, $0-64
	MOVQ f+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ now+32(FP), DX
	MOVQ changed_base+40(FP), BX
	MOVQ changed_len+48(FP), CX
	JMP more

cell:
	MOVWLZX Cell_At(BX), AX
	POINT
	VOICE(0)
	VOICE(16)
	ADDQ $Cell__size, BX

more:
	DECQ CX
	JGE cell
	RET

TEXT ·listenSSE2(SB), NOSPLIT, $0-72
	MOVQ f+0(FP), DI
	MOVQ table_base+8(FP), SI
	MOVQ cells+32(FP), DX
	MOVQ points_base+40(FP), R13
	XORL R14, R14 // the view's offset
	PXOR X13, X13

view:
	MOVQ points_len+48(FP), CX
	SHLQ $6, CX
	PXOR X4, X4; PXOR X5, X5; PXOR X6, X6; PXOR X7, X7; PXOR X8, X8; PXOR X9, X9
	JMP word

point:
	BSFQ BX, AX
	ADDL CX, AX
	POINT
	MOVOU 32(SI)(R12*1), X0
	ADD_HEARD(R8, ACROSS); ADD_HEARD(R9, DOWN); ADD_HEARD(R10, SLANT); ADD_HEARD(R11, RISE)
	CLIP(X0, X1)
	MOVOU X1, ECHO(AX)
	TALLY(X7, X8, X9)
	MOVOU (AX), X1
	TALLY(X4, X5, X6)
	NEXT_POINT(point, word, done)

done:
	MOVQ pool+64(FP), AX
	LEAQ (AX)(R14*2), AX
	POOL(0, X4, X5, X6)
	POOL(64, X7, X8, X9)
	ADDQ $16, DI
	ADDQ $16, SI
	XORL $16, R14
	JNZ view
	RET

TEXT ·weigh(SB), NOSPLIT, $0-56
	MOVQ total+0(FP), DI
	MOVQ inputs_base+8(FP), BX
	MOVQ fans_base+32(FP), SI
	MOVQ fans_len+40(FP), CX
	EIGHT(LOAD)

pair:
	MOVL (BX), X8
	PSHUFL $0, X8, X8
	EIGHT(WEIGH)
	ADDQ $4, BX
	ADDQ $128, SI
	DECQ CX
	JG pair
	EIGHT(STORE)
	RET

TEXT ·rateSSE2(SB), NOSPLIT, $0-40
	MOVQ f+0(FP), DI
	MOVQ query+8(FP), AX
	MOVQ moves_base+16(FP), SI
	MOVQ moves_len+24(FP), CX
	WIDEN(0, X0, X1); WIDEN(16, X2, X3); WIDEN(32, X4, X5); WIDEN(48, X6, X7)
	PXOR X13, X13
	JMP more

move:
	MOVL (SI)(CX*4), BX
	SHLL $5, BX
	PXOR X8, X8
	DOT(0, X0, X1); DOT(16, X2, X3); DOT(ECHO, X4, X5); DOT(ECHO+16, X6, X7)
	PSHUFL $0x4e, X8, X9; PADDL X9, X8
	PSHUFL $0xb1, X8, X9; PADDL X9, X8
	MOVL X8, AX
	SARL $const_promiseShift, AX
	SHLL $10, AX
	ADDL AX, (SI)(CX*4)

more:
	DECQ CX
	JGE move
	RET
