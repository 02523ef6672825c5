package bench

import (
	"fmt"
	"math/rand/v2"
)

// Games last from 21 to 59 moves, 40 on average.
const (
	shortestWin  = 9
	shortestGame = 21
	longestGame  = 59
)

func usualLength() int { return shortestGame + 2*rand.IntN((longestGame-shortestGame)/2+1) }

// filler holds, for Black and for White, points that never make three in a row.
var filler = func() (points [2][]string) {
	for row := 3; row <= 15; row++ {
		for column := range 15 {
			colour := (column + 2*row) % 4 / 2
			points[colour] = append(points[colour], fmt.Sprintf("%c%d", 'a'+column, row))
		}
	}
	return points
}()

// newScript is a legal game of gomoku that Black wins with its last move. Length must be odd.
func newScript(length int) []string {
	five := [...]string{"a1", "b1", "c1", "d1", "e1"}
	script, offset := make([]string, length), rand.IntN(len(filler[0]))
	for ply := range script {
		if left := (length - 1 - ply) / 2; ply%2 == 0 && left < len(five) {
			script[ply] = five[left]
			continue
		}
		points := filler[ply%2]
		script[ply] = points[(offset+ply/2)%len(points)]
	}
	return script
}

// midway draws a game as a visitor would find it in a hall long open: its
// script, and how much of that is already played. So games end at their usual
// rate from the first second of a run.
func midway() (script []string, played int) {
	left := 1 + rand.IntN(usualLength())
	length := max(shortestWin, left|1)
	return newScript(length), length - left
}
