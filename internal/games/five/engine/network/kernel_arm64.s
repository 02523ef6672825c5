//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks the signed instructions. These take the numbers of registers, the destination last.
#define OP(code, m, n, d) WORD $(code | m<<16 | n<<5 | d)
#define SQADD_B(m, n, d) OP(0x4e200c00, m, n, d)
#define SMAX_B(m, n, d) OP(0x4e206400, m, n, d)
#define SADDW_B(m, low, high) OP(0x0e201000, m, low, low); OP(0x4e201000, m, high, high)
#define SMLAL_H(m, n, low, high) OP(0x0e608000, m, n, low); OP(0x4e608000, m, n, high)
// DOT_B adds the products of two registers of bytes to the words of V30.
#define DOT_B(m, n) OP(0x0e20c000, m, n, 4); OP(0x4e208000, m, n, 4); OP(0x4e606800, 0, 4, 30)

#define ROW(cell, i, a, b, c, d) \
	MOVHU (2*i)(cell), R6; ADD R6<<6, R1, R6; VLD1 (R6), [a.B16, b.B16, c.B16, d.B16]

#define ADD4(m, d) SQADD_B(m, d, d); SQADD_B((m+1), (d+1), (d+1)); SQADD_B((m+2), (d+2), (d+2)); SQADD_B((m+3), (d+3), (d+3))

// ACTIVATE is Activate into four registers from number d, with the table in R1 and zero in V31.
#define ACTIVATE(cell, d) \
	ROW(cell, 0, V0, V1, V2, V3); ROW(cell, 1, V4, V5, V6, V7); ADD4(4, 0); \
	ROW(cell, 2, V8, V9, V10, V11); ROW(cell, 3, V4, V5, V6, V7); ADD4(4, 8); ADD4(8, 0); \
	ROW(cell, 4, V4, V5, V6, V7); ADD4(4, 0); \
	SMAX_B(31, 0, d); SMAX_B(31, 1, (d+1)); SMAX_B(31, 2, (d+2)); SMAX_B(31, 3, (d+3))

// WEIGH adds eight outputs' share of the pair of inputs in V0 and V1 to two registers.
#define WEIGH(low, high) \
	VLD2.P 32(R6), [V2.H8, V3.H8]; SMLAL_H(0, 2, low, high); SMLAL_H(1, 3, low, high)

// LOAD and STORE move the 128 bytes at R0 to and from V16 to V23.
#define LOAD ADD $64, R0, R7; VLD1 (R0), [V16.B16, V17.B16, V18.B16, V19.B16]; VLD1 (R7), [V20.B16, V21.B16, V22.B16, V23.B16]
#define STORE VST1 [V16.B16, V17.B16, V18.B16, V19.B16], (R0); VST1 [V20.B16, V21.B16, V22.B16, V23.B16], (R7)

TEXT ·weigh(SB), NOSPLIT, $0-48
	MOVD sums+0(FP), R0
	MOVD inputs_base+8(FP), R1
	MOVD inputs_len+16(FP), R2
	MOVD weights+32(FP), R3
	MOVD outputs+40(FP), R4
	LOAD

pair:
	VLD2R (R1), [V0.H8, V1.H8]
	MOVD R3, R6
	WEIGH(16, 17); WEIGH(18, 19); WEIGH(20, 21); WEIGH(22, 23)
	ADD R4<<2, R3
	ADD $4, R1
	SUBS $2, R2
	BGT pair
	STORE
	RET

TEXT ·shift(SB), NOSPLIT, $0-64
	MOVD pool+0(FP), R0
	MOVD table_base+8(FP), R1
	MOVD were_base+32(FP), R2
	MOVD were_len+40(FP), R3
	MOVD now+56(FP), R4
	VEOR V31.B16, V31.B16, V31.B16
	LOAD
	B more

cell:
	ACTIVATE(R2, 12)
	MOVHU Cell_At(R2), R5
	ADD R5<<4, R4, R5
	ACTIVATE(R5, 0)
	VSUB V12.B16, V0.B16, V0.B16; SADDW_B(0, 16, 17)
	VSUB V13.B16, V1.B16, V1.B16; SADDW_B(1, 18, 19)
	VSUB V14.B16, V2.B16, V2.B16; SADDW_B(2, 20, 21)
	VSUB V15.B16, V3.B16, V3.B16; SADDW_B(3, 22, 23)
	ADD $Cell__size, R2

more:
	SUBS $1, R3
	BGE cell
	STORE
	RET

TEXT ·rate(SB), NOSPLIT, $0-64
	MOVD query+0(FP), R0
	MOVD table_base+8(FP), R1
	MOVD cells+32(FP), R4
	MOVD moves_base+40(FP), R2
	MOVD moves_len+48(FP), R3
	VEOR V31.B16, V31.B16, V31.B16
	VLD1 (R0), [V16.B16, V17.B16, V18.B16, V19.B16]
	B more

move:
	MOVWU (R2), R7
	ADD R7<<4, R4, R5
	ACTIVATE(R5, 0)
	VEOR V30.B16, V30.B16, V30.B16
	DOT_B(0, 16); DOT_B(1, 17); DOT_B(2, 18); DOT_B(3, 19)
	VADDV V30.S4, V30
	VMOV V30.S[0], R5
	ASRW $const_promiseShift, R5
	ADDW R5<<10, R7
	MOVW.P R7, 4(R2)

more:
	SUBS $1, R3
	BGE move
	RET
