//go:build !purego

package network

import "testing"

func TestAProcessorWithoutAVX2GivesTheSameNumbers(t *testing.T) {
	defer func(had bool) { avx2 = had }(avx2)
	avx2 = false
	compareWithPlainGo(t)
}
