//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. They take the numbers of registers, the destination last.
#define OP(code, m, n, d) WORD $(code | m<<16 | n<<5 | d)
#define SADDW_B(m, low, high) OP(0x0e201000, m, low, low); OP(0x4e201000, m, high, high)
#define SMLAL_H(m, n, low, high) OP(0x0e608000, m, n, low); OP(0x4e608000, m, n, high)
// DOT_B adds the products of two registers of bytes to the words of V30.
#define DOT_B(m, n) OP(0x0e20c000, m, n, 4); OP(0x4e208000, m, n, 4); OP(0x4e606800, 0, 4, 30)

// A sound takes two registers, and goes by the number of the first. V31 is zero.
#define BOTH(code, m, d) OP(code, m, d, d); OP(code, (m+1), (d+1), (d+1))
#define SUM(m, d) BOTH(0x4e200c00, m, d)
#define MEAN(m, d) BOTH(0x6e201400, m, d)
#define GREATER(m, d) BOTH(0x4e206400, m, d)
#define CLIP(d) OP(0x4e206400, 31, d, d); OP(0x4e206400, 31, (d+1), (d+1))

// POINT turns the index in R5 into the address of its cell, and that of its voice in R7, given the cells in R4 and the voices in R0.
#define POINT ADD R5<<5, R0, R7; ADD R5<<4, R4, R5
// ROW loads a half of one of that cell's rows, from the table at R1.
#define ROW(i, a, b) MOVHU (2*i)(R5), R6; ADD R6<<6, R1, R6; VLD1 (R6), [a.B16, b.B16]
#define NEIGHBOUR(side, cells, a, b) side $(32*(cells)), R7, R6; VLD1 (R6), [a.B16, b.B16]

// ADD_HEARD adds to the sound in V0 what is heard along one line.
#define ADD_HEARD(i, step) \
	NEIGHBOUR(SUB, step, V2, V3); NEIGHBOUR(ADD, step, V4, V5); MEAN(4, 2); \
	NEIGHBOUR(SUB, 2*step, V6, V7); NEIGHBOUR(ADD, 2*step, V4, V5); MEAN(4, 6); \
	ROW(i, V4, V5); SUM(4, 2); SUM(6, 2); CLIP(2); SUM(2, 0)

#define MAXIMA(a, b) \
	VUSHLL $const_maximumShift, a.B8, V0.H8; VUSHLL2 $const_maximumShift, a.B16, V1.H8; \
	VUSHLL $const_maximumShift, b.B8, V2.H8; VUSHLL2 $const_maximumShift, b.B16, V3.H8; \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0)

// WEIGH adds eight outputs' share of the pair of inputs in V0 and V1 to two registers.
#define WEIGH(low, high) \
	VLD2.P 32(R3), [V2.H8, V3.H8]; SMLAL_H(0, 2, low, high); SMLAL_H(1, 3, low, high)

#define ZERO(a, b, c, d) VMOVI $0, a.B16; VMOVI $0, b.B16; VMOVI $0, c.B16; VMOVI $0, d.B16
// STORE puts V16 to V23 at R0, which it passes.
#define STORE VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], 64(R0); VST1.P [V20.B16, V21.B16, V22.B16, V23.B16], 64(R0)
#define ECHO (Field_Echoes-32*const_Margin)

TEXT ·voice(SB), NOSPLIT, $0-64
	MOVD f+0(FP), R0
	MOVD table_base+8(FP), R1
	MOVD now+32(FP), R4
	MOVD changed_base+40(FP), R2
	MOVD changed_len+48(FP), R3
	ADD $(32*const_Margin), R0
	VMOVI $0, V31.B16
	B more

cell:
	MOVHU Cell_At(R2), R5
	POINT
	ROW(0, V0, V1); ROW(1, V2, V3); SUM(2, 0)
	ROW(2, V4, V5); ROW(3, V2, V3); SUM(2, 4); SUM(4, 0)
	ROW(4, V2, V3); SUM(2, 0); CLIP(0)
	VST1 [V0.B16, V1.B16], (R7)
	ADD $Cell__size, R2

more:
	SUBS $1, R3
	BGE cell
	RET

TEXT ·listen(SB), NOSPLIT, $0-72
	MOVD f+0(FP), R0
	MOVD table_base+8(FP), R1
	MOVD cells+32(FP), R4
	MOVD points_base+40(FP), R2
	MOVD points_len+48(FP), R3
	ADD $(32*const_Margin), R0
	ADD $32, R1
	VMOVI $0, V31.B16
	ZERO(V16, V17, V18, V19); ZERO(V20, V21, V22, V23); ZERO(V24, V25, V26, V27)
	B word

point:
	RBIT R8, R5
	CLZ R5, R5
	ADD R3<<6, R5
	POINT
	ROW(4, V0, V1)
	ADD_HEARD(0, 1); ADD_HEARD(1, const_Stride); ADD_HEARD(2, (const_Stride+1)); ADD_HEARD(3, (const_Stride-1))
	CLIP(0)
	VLD1 (R7), [V2.B16, V3.B16]
	ADD $ECHO, R7
	VST1 [V0.B16, V1.B16], (R7)
	SADDW_B(2, 16, 17); SADDW_B(3, 18, 19); GREATER(2, 24)
	SADDW_B(0, 20, 21); SADDW_B(1, 22, 23); GREATER(0, 26)
	SUB $1, R8, R5
	ANDS R5, R8
	BNE point

word:
	SUBS $1, R3
	BLT done
	MOVD (R2)(R3<<3), R8
	CBNZ R8, point
	B word

done:
	MOVD pool+64(FP), R0
	STORE
	MAXIMA(V24, V25)
	MAXIMA(V26, V27)
	RET

TEXT ·weigh(SB), NOSPLIT, $0-56
	MOVD total+0(FP), R0
	MOVD inputs_base+8(FP), R1
	MOVD fans_base+32(FP), R3
	MOVD fans_len+40(FP), R2
	ADD $64, R0, R7
	VLD1 (R0), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1 (R7), [V20.B16, V21.B16, V22.B16, V23.B16]

pair:
	VLD2R (R1), [V0.H8, V1.H8]
	WEIGH(16, 17); WEIGH(18, 19); WEIGH(20, 21); WEIGH(22, 23)
	ADD $4, R1
	SUBS $1, R2
	BGT pair
	STORE
	RET

TEXT ·rate(SB), NOSPLIT, $0-40
	MOVD f+0(FP), R0
	MOVD query+8(FP), R1
	MOVD moves_base+16(FP), R2
	MOVD moves_len+24(FP), R3
	ADD $(32*const_Margin), R0
	VLD1 (R1), [V16.B16, V17.B16, V18.B16, V19.B16]
	B more

move:
	MOVWU (R2), R8
	ADD R8<<5, R0, R7
	VLD1 (R7), [V0.B16, V1.B16]
	ADD $ECHO, R7
	VLD1 (R7), [V2.B16, V3.B16]
	VMOVI $0, V30.B16
	DOT_B(0, 16); DOT_B(1, 17); DOT_B(2, 18); DOT_B(3, 19)
	VADDV V30.S4, V30
	VMOV V30.S[0], R5
	ASRW $const_promiseShift, R5
	ADDW R5<<10, R8
	MOVW.P R8, 4(R2)

more:
	SUBS $1, R3
	BGE move
	RET
