//go:build !purego

#include "textflag.h"
#include "board_amd64.h"

DATA ·steps+0(SB)/8, $1
DATA ·steps+8(SB)/8, $8
DATA ·steps+16(SB)/8, $7
DATA ·steps+24(SB)/8, $9
DATA ·steps+32(SB)/8, $0x7e7e7e7e7e7e7e7e
DATA ·steps+40(SB)/8, $-1
DATA ·steps+48(SB)/8, $0x7e7e7e7e7e7e7e7e
DATA ·steps+56(SB)/8, $0x7e7e7e7e7e7e7e7e
GLOBL ·steps(SB), RODATA|NOPTR, $64

TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ address+0(FP), AX
	PREFETCHT0 (AX)
	PREFETCHT0 47(AX)
	RET

TEXT ·movesAVX2(SB), NOSPLIT, $0-24
	MOVQ mover+0(FP), R8
	MOVQ other+8(FP), R9
	CONSTANTS
	SPREAD
	MOVES(AX)
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET

TEXT ·expandAVX2(SB), NOSPLIT, $0-40
	MOVQ moves+16(FP), BX
	MOVQ into+24(FP), DI
	LEAQ ·rays(SB), SI
	CONSTANTS
	POPCNTQ BX, AX
	MOVQ AX, ret+32(FP)
	JZ   done

next:
	VPBROADCASTQ mover+0(FP), Y0
	VPBROADCASTQ other+8(FP), Y1
	TZCNTQ BX, CX
	BLSIQ  BX, R9
	MOVL   $0, 24(DI)
	MOVB   CX, 28(DI)
	SHLQ   $7, CX
	FLIPS(CX, R8)
	ORQ    R8, R9
	ORQ    mover+0(FP), R9
	XORQ   other+8(FP), R8
	MOVQ   R8, 0(DI)
	MOVQ   R9, 8(DI)
	SPREAD
	MOVES(AX)
	MOVQ   AX, 16(DI)
	ADDQ   $32, DI
	BLSRQ  BX, BX
	JNZ    next

done:
	VZEROUPPER
	RET

// ROW adds what the lowest byte of discs gives in a row of the Reader at DI, and moves on to the next byte.
#define ROW(row, discs, a, b, c) \
	MOVBQZX discs, AX; \
	SHRQ    $8, discs; \
	LEAQ    (AX)(AX*2), AX; \
	SHLQ    $5, AX; \
	VPADDW  (row*24576+0)(DI)(AX*1), a, a; \
	VPADDW  (row*24576+32)(DI)(AX*1), b, b; \
	VPADDW  (row*24576+64)(DI)(AX*1), c, c

#define ROWS(row) \
	ROW(row, R9, Y0, Y1, Y2); \
	ROW(row, R8, Y3, Y4, Y5)

TEXT ·readAVX2(SB), NOSPLIT, $0-40
	// The players change places, to count the other's moves.
	MOVQ r+0(FP), DI
	MOVQ mover+8(FP), R9
	MOVQ other+16(FP), R8
	CONSTANTS
	SPREAD
	MOVES(BX)
	VMOVDQU (8*24576+0)(DI), Y0
	VMOVDQU (8*24576+32)(DI), Y1
	VMOVDQU (8*24576+64)(DI), Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	ROWS(0)
	ROWS(1)
	ROWS(2)
	ROWS(3)
	ROWS(4)
	ROWS(5)
	ROWS(6)
	ROWS(7)
	VPADDW Y3, Y3, Y3
	VPADDW Y4, Y4, Y4
	VPADDW Y5, Y5, Y5
	VPADDW Y3, Y0, Y0
	VPADDW Y4, Y1, Y1
	VPADDW Y5, Y2, Y2
	MOVQ    into+32(FP), DI
	VMOVDQU Y0, 0(DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	POPCNTQ moves+24(FP), AX
	POPCNTQ BX, BX
	ADDW    AX, 92(DI)
	ADDW    BX, 94(DI)
	VZEROUPPER
	RET

#define WEIGHT(bank, lane, total) \
	MOVWQZX (2*(lane))(DI), CX; \
	MOVWQSX (bank*131072)(SI)(CX*2), CX; \
	ADDQ    CX, total

#define FOUR(bank, lane) \
	WEIGHT(bank, lane, AX); \
	WEIGHT(bank, lane+1, BX); \
	WEIGHT(bank, lane+2, AX); \
	WEIGHT(bank, lane+3, BX)

TEXT ·sumUnrolled(SB), NOSPLIT, $0-24
	MOVQ w+0(FP), SI
	MOVQ indices+8(FP), DI
	XORL AX, AX
	XORL BX, BX
	FOUR(0, 0)
	FOUR(1, 4)
	FOUR(1, 8)
	FOUR(2, 12)
	FOUR(2, 16)
	FOUR(2, 20)
	FOUR(2, 24)
	FOUR(2, 28)
	FOUR(2, 32)
	FOUR(2, 36)
	FOUR(2, 40)
	FOUR(2, 44)
	ADDQ BX, AX
	MOVQ AX, ret+16(FP)
	RET
