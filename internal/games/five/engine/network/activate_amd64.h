// ROWS loads the offsets of a cell's rows into R8 to R12.
#define ROWS(cell) \
	MOVWLZX 0(cell), R8; SHLL $6, R8; \
	MOVWLZX 2(cell), R9; SHLL $6, R9; \
	MOVWLZX 4(cell), R10; SHLL $6, R10; \
	MOVWLZX 6(cell), R11; SHLL $6, R11; \
	MOVWLZX 8(cell), R12; SHLL $6, R12

// VIEW is Activate for the 32 channels at an offset of those rows, with the table in SI and zero in Y15.
#define VIEW(offset, sum) \
	VMOVDQU offset(SI)(R8*1), sum; \
	VPADDSB offset(SI)(R9*1), sum, sum; \
	VMOVDQU offset(SI)(R10*1), Y14; \
	VPADDSB offset(SI)(R11*1), Y14, Y14; \
	VPADDSB Y14, sum, sum; \
	VPADDSB offset(SI)(R12*1), sum, sum; \
	VPMAXSB Y15, sum, sum
