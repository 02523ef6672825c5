// The four lanes of a vector are a square's four lines, in steps of 1, 8, 7 and 9 squares.
//
// R8, R9    the mover's and the other's discs; Y0 and Y1 have them in every lane
// SI        rays
// Y11       the discs that a run may pass through without wrapping round
// Y12-Y14   one, two and four steps
// Y15       zero

#define CONSTANTS \
	VMOVDQU ·steps+0(SB), Y12; \
	VMOVDQU ·steps+32(SB), Y11; \
	VPADDQ  Y12, Y12, Y13; \
	VPADDQ  Y13, Y13, Y14; \
	VPXOR   Y15, Y15, Y15

#define SPREAD \
	VMOVQ R8, X0; \
	VMOVQ R9, X1; \
	VPBROADCASTQ X0, Y0; \
	VPBROADCASTQ X1, Y1

// JOIN leaves the union of Y3's lanes in out.
#define JOIN(out) \
	VEXTRACTI128 $1, Y3, X4; \
	VPOR    X4, X3, X3; \
	VPSHUFD $0x4e, X3, X4; \
	VPOR    X4, X3, X3; \
	VMOVQ   X3, out

// GROW lengthens the runs upwards in Y3 and downwards in Y4.
#define GROW(step, up, down) \
	VPSLLVQ step, Y3, Y7; \
	VPSRLVQ step, Y4, Y8; \
	VPAND   up, Y7, Y7; \
	VPAND   down, Y8, Y8; \
	VPOR    Y7, Y3, Y3; \
	VPOR    Y8, Y4, Y4

// MOVES leaves the legal moves in out, and sets the zero flag if there is none. It uses DX.
#define MOVES(out) \
	VPAND   Y11, Y1, Y2; \
	VPSLLVQ Y12, Y0, Y3; \
	VPSRLVQ Y12, Y0, Y4; \
	VPAND   Y2, Y3, Y3; \
	VPAND   Y2, Y4, Y4; \
	VPSLLVQ Y12, Y2, Y5; \
	VPAND   Y2, Y5, Y5; \
	VPSRLVQ Y12, Y5, Y6; \
	GROW(Y12, Y2, Y2); \
	GROW(Y13, Y5, Y6); \
	GROW(Y13, Y5, Y6); \
	VPSLLVQ Y12, Y3, Y3; \
	VPSRLVQ Y12, Y4, Y4; \
	VPOR    Y4, Y3, Y3; \
	JOIN(out); \
	MOVQ    R8, DX; \
	ORQ     R9, DX; \
	ANDNQ   out, DX, out

// FLIPS leaves in out the discs turned by a move, given the offset of its rays.
// Upwards, the lowest square that is not the other's must be the mover's. Downwards,
// the mover's discs must compare higher than the empty squares.
#define FLIPS(offset, out) \
	VMOVDQU  32(SI)(offset*1), Y5; \
	VPAND    Y0, Y5, Y6; \
	VPANDN   Y5, Y1, Y7; \
	VPXOR    Y6, Y7, Y7; \
	VPCMPGTQ Y7, Y6, Y7; \
	VPAND    Y7, Y5, Y5; \
	VPSRLVQ  Y12, Y6, Y8; \
	VPOR     Y8, Y6, Y6; \
	VPSRLVQ  Y13, Y6, Y8; \
	VPOR     Y8, Y6, Y6; \
	VPSRLVQ  Y14, Y6, Y8; \
	VPANDN   Y5, Y6, Y5; \
	VPANDN   Y5, Y8, Y5; \
	VMOVDQU  (SI)(offset*1), Y2; \
	VPANDN   Y2, Y1, Y3; \
	VPSUBQ   Y3, Y15, Y4; \
	VPAND    Y0, Y3, Y3; \
	VPAND    Y4, Y3, Y3; \
	VPCMPEQQ Y15, Y3, Y4; \
	VPSUBQ   Y3, Y4, Y4; \
	VPANDN   Y2, Y4, Y3; \
	VPOR     Y5, Y3, Y3; \
	JOIN(out)
