// A Field, in bytes: where its voices begin, how far a point's echo lies from its voice, and the Steps.
#define VOICES (80*32)
#define ECHO (1024*32)
#define ACROSS 32
#define DOWN (32*32)
#define SLANT (33*32)
#define RISE (-31*32)

// ROWS loads the offsets of a cell's rows into R8 to R12.
#define ROWS(cell) \
	MOVWLZX 0(cell), R8; SHLL $6, R8; \
	MOVWLZX 2(cell), R9; SHLL $6, R9; \
	MOVWLZX 4(cell), R10; SHLL $6, R10; \
	MOVWLZX 6(cell), R11; SHLL $6, R11; \
	MOVWLZX 8(cell), R12; SHLL $6, R12

// POINT turns the index in AX into the address of its voice, given the field in DI and the cells in DX, and loads its ROWS.
#define POINT \
	SHLL $4, AX; LEAQ (DX)(AX*1), R12; LEAQ VOICES(DI)(AX*2), AX; ROWS(R12)

// NEXT_POINT ends a loop over the bits at R13, which is entered at word. BX has those left of a word, and CX its first one's index.
#define NEXT_POINT(point, word, done) \
	LEAQ -1(BX), AX; ANDQ AX, BX; JNZ point; \
word: \
	SUBQ $64, CX; JL done; \
	MOVQ CX, BX; SHRQ $3, BX; MOVQ (R13)(BX*1), BX; \
	TESTQ BX, BX; JNZ point; JMP word

// HEAR is Field.Hear after POINT, with the table in SI and zero in Y15.
#define HEAR(row, step, heard) \
	VMOVDQU (-step)(AX), heard; VPAVGB step(AX), heard, heard; \
	VMOVDQU (-2*step)(AX), Y14; VPAVGB (2*step)(AX), Y14, Y14; \
	VPADDSB 32(SI)(row*1), heard, heard; VPADDSB Y14, heard, heard; VPMAXSB Y15, heard, heard
