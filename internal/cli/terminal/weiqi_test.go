package terminal

import "testing"

func TestGoIsPlayedMarkedAndCounted(t *testing.T) {
	const walls = "e1|f1|e2|f2|e3|f3|e4|f4|e5|f5|e6|f6|e7|f7|e8|f8|e9|f9|d5|a1|"
	converse(t, Options{Variant: "go", GameOptions: `{"size":9}`, Level: 1}, walls+"i5|pass|j5|pass|pass|a1|undo|accept|accept|history",
		"\n   a b c d e f g h j\n 9 ", "off-board", " 1 o b b b X O w w w", "The count is 36–32.5.", "The count is 0–32.5.", "Black (X) wins 36–32.5.", "22.j5")
}
