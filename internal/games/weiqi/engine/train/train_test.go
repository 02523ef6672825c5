package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// rows is a game in which Black fills the third line from the top, and White the seventh, and then each the next.
const rows = "(;SZ[9];B[ac];W[ag];B[bc];W[bg];B[cc];W[cg];B[dc];W[dg];B[ec];W[eg];B[fc];W[fg];B[gc];W[gg];B[hc];W[hg];B[ic];W[ig];B[ad];W[ah])"

func TestAMeasuredGameIsLeftOutHoweverItIsTurned(t *testing.T) {
	c := command{Folder: t.TempDir(), Without: filepath.Join(t.TempDir(), "games.jsonl")}
	turned := `{"size":9,"moves":["c1","g1","c2","g2","c3","g3","c4","g4","c5","g5","c6","g6","c7","g7","c8","g8","c9","g9","d1","h1"]}`
	for path, text := range map[string]string{
		c.Without:                        turned,
		filepath.Join(c.Folder, "a.sgf"): rows,
		filepath.Join(c.Folder, "b.sgf"): strings.Replace(rows, "ah", "bh", 1),
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	other, _ := parse([]byte(strings.Replace(rows, "ah", "bh", 1)))
	if games, err := c.load(rand.New(rand.NewPCG(1, 1))); err != nil || len(games) != 1 || !slices.Equal(games[0].moves, other.moves) {
		t.Errorf("%v, %v", games, err)
	}
}

func TestARepeatedGameIsLearned(t *testing.T) {
	g, _ := parse([]byte(rows))
	l, games := newLearner(rand.New(rand.NewPCG(1, 1))), slices.Repeat([]record{g}, 20)
	l.collect(games, 10)
	before := l.accuracy(games[:1])
	l.learn(games)
	if after := l.accuracy(games[:1]); before > 0.2 || after < 0.8 {
		t.Errorf("from %.2f to %.2f", before, after)
	}
}
