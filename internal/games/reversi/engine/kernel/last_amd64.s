//go:build !purego

#include "textflag.h"
#include "board_amd64.h"

// There is a routine for each number of empty squares, so that each has its own branch history.
// Beside the registers of board_amd64.h:
//
// R10  alpha
// R11  the odd quadrants
// R13  the count of nodes
// DI   lastFlips
// AX   the margin returned

// MARGIN is Board.Margin.
#define MARGIN \
	POPCNTQ R8, BX; \
	POPCNTQ R9, CX; \
	MOVQ    $64, DX; \
	SUBQ    CX, DX; \
	SUBQ    CX, DX; \
	LEAQ    -64(BX)(BX*1), R12; \
	XORL    AX, AX; \
	CMPQ    BX, CX; \
	CMOVQGT DX, AX; \
	CMOVQLT R12, AX

// PASS plays on for the other player, or ends the game if that has been tried. sign is -1 after it, and before it 0.
#define PASS(sign) \
	CMPQ  sign, $0; \
	JNE   over; \
	MOVQ  $-1, sign; \
	XCHGQ R8, R9; \
	NOTQ  R10; \
	JMP   again; \
over: \
	MARGIN; \
	JMP   done

#define LINE(way, offset, discs) \
	PEXTQ   (64+8*way)(SI)(offset*1), discs, DX; \
	ADDW    (256*way)(R12)(DX*2), R11

// FINISH turns flips into the mover's discs at the end, or -1 if there are no flips.
// The last square, whose rays are at offset, goes to the other player if they can take it.
#define FINISH(flips, offset) \
	LEAQ    (DI)(offset*8), R12; \
	LEAQ    (R8)(flips*1), R10; \
	ORQ     R9, R10; \
	XORL    R11, R11; \
	LINE(0, offset, R10); \
	LINE(1, offset, R10); \
	LINE(2, offset, R10); \
	LINE(3, offset, R10); \
	POPCNTQ R10, R10; \
	MOVBLZX R11, DX; \
	LEAQ    1(R10)(DX*1), R12; \
	MOVQ    R10, offset; \
	ANDL    $32, offset; \
	ORL     offset, DX; \
	CMOVQEQ R10, R12; \
	SHRL    $8, R11; \
	SUBQ    R11, R10; \
	TESTL   R11, R11; \
	CMOVQEQ R12, R10; \
	CMPQ    flips, $1; \
	SBBQ    flips, flips; \
	ORQ     R10, flips

// last2 tries both squares whatever alpha is, which costs less than the branches to avoid it.
TEXT last2<>(SB), NOSPLIT|NOFRAME, $24-0
	INCQ R13
	MOVQ $0, 0(SP)

again:
	SPREAD
	MOVQ   R8, DX
	ORQ    R9, DX
	NOTQ   DX
	BLSIQ  DX, R10
	BLSRQ  DX, R11
	TZCNTQ DX, CX
	TZCNTQ R11, R14
	SHLQ   $7, CX
	SHLQ   $7, R14
	FLIPS(CX, AX)
	FLIPS(R14, BX)
	MOVQ   AX, DX
	ORQ    BX, DX
	JZ     none
	MOVQ   R10, R9
	MOVQ   R11, 8(SP)
	FINISH(AX, R14)
	MOVQ   8(SP), R9
	FINISH(BX, CX)
	CMPQ    BX, AX
	CMOVQGT BX, AX
	LEAQ    -64(AX)(AX*1), AX

done:
	XORQ 0(SP), AX
	SUBQ 0(SP), AX
	RET

none:
	PASS(0(SP))

// PREFER narrows the moves in CX to those in DX, if there are any.
#define PREFER \
	ANDQ    CX, DX; \
	CMOVQNE DX, CX

// The frame holds the mover, the other, alpha, the odd quadrants, the moves left, the best margin and the sign.
#define SEARCH(child) \
	INCQ R13; \
	MOVQ $0, 48(SP); \
again: \
	SPREAD; \
	MOVES(BX); \
	JZ   none; \
	MOVQ R8, 0(SP); \
	MOVQ R9, 8(SP); \
	MOVQ R10, 16(SP); \
	MOVQ R11, 24(SP); \
	MOVQ $-127, 40(SP); \
next: \
	MOVQ BX, CX; \
	MOVQ R11, DX; \
	PREFER; \
	MOVQ $~0x42c300000000c342, DX; \
	PREFER; \
	MOVQ $0x8100000000000081, DX; \
	PREFER; \
	BLSIQ  CX, R9; \
	TZCNTQ CX, CX; \
	XORQ R9, BX; \
	MOVQ BX, 32(SP); \
	SHLQ $7, CX; \
	ORQ  0(SP), R9; \
	FLIPS(CX, R8); \
	ORQ  R8, R9; \
	XORQ 8(SP), R8; \
	NOTQ R10; \
	XORQ 96(SI)(CX*1), R11; \
	CALL child(SB); \
	NEGQ AX; \
	MOVQ 16(SP), R10; \
	CMPQ AX, R10; \
	JGT  done; \
	CMPQ AX, 40(SP); \
	CMOVQLT 40(SP), AX; \
	MOVQ 32(SP), BX; \
	TESTQ BX, BX; \
	JZ   done; \
	MOVQ AX, 40(SP); \
	MOVQ 24(SP), R11; \
	VPBROADCASTQ 0(SP), Y0; \
	VPBROADCASTQ 8(SP), Y1; \
	JMP  next; \
done: \
	XORQ 48(SP), AX; \
	SUBQ 48(SP), AX; \
	RET; \
none: \
	PASS(48(SP))

TEXT last3<>(SB), NOSPLIT|NOFRAME, $56-0
	SEARCH(last2<>)

TEXT last4<>(SB), NOSPLIT|NOFRAME, $56-0
	SEARCH(last3<>)

TEXT last5<>(SB), NOSPLIT|NOFRAME, $56-0
	SEARCH(last4<>)

TEXT last6<>(SB), NOSPLIT|NOFRAME, $56-0
	SEARCH(last5<>)

#define START(discs, routine, otherwise) \
	CMPQ AX, $discs; \
	JNE  otherwise; \
	CALL routine(SB); \
	JMP  done; \
otherwise:

TEXT ·lastAVX2(SB), NOSPLIT, $0-48
	MOVQ mover+0(FP), R8
	MOVQ other+8(FP), R9
	MOVQ alpha+16(FP), R10
	MOVQ odd+24(FP), R11
	LEAQ ·rays(SB), SI
	LEAQ ·lastFlips(SB), DI
	XORL R13, R13
	CONSTANTS
	LEAQ    (R8)(R9*1), AX
	POPCNTQ AX, AX
	START(58, last6<>, five)
	START(59, last5<>, four)
	START(60, last4<>, three)
	START(61, last3<>, two)
	CALL last2<>(SB)

done:
	MOVQ AX, margin+32(FP)
	MOVQ R13, nodes+40(FP)
	VZEROUPPER
	RET
