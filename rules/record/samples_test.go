package record

import (
	"fmt"
	"strings"
	"testing"
)

const sampleText = `[Format "Herna 1"]
[Game "renju"]
[Opening "yamaguchi"]
[Size "15"]
[Date "2026-03-01"]
[Black "bob"]
[White "ann"]
[TimeControl "600+5"]
[End "resign"]
[Result "0-1"]

1. h8/1.5s 2. h9 3. j10/0.25s declare:2/12s choose:black/61s {A swap.} 4. i9
offer:g7 offer:g9/3s 5. pick:g9/4s 6. g8 7. pass 0-1

`

const sampleSGF = `(;FF[4]GM[4]CA[UTF-8]AP[Herna:1]SZ[15]RU[renju]XO[yamaguchi]DT[2026-03-01]PB[bob]PW[ann]XC[600+5]XE[resign]RE[W+R]
;B[hh]XT[1.5];W[hg];B[jf]XT[0.25]XD[declare:2/12s][choose:black/61s {A swap.}];W[ig]XD[offer:g7][offer:g9/3s]
;B[gg]XA[pick]XT[4];W[gh];B[tt])
`

// sampleSGFOfNodes is the same game with a node for each decision, as the first release wrote it.
const sampleSGFOfNodes = `(;FF[4]GM[4]CA[UTF-8]AP[Herna:1]SZ[15]RU[renju]XO[yamaguchi]DT[2026-03-01]PB[bob]PW[ann]XC[600+5]XE[resign]RE[W+R]
;B[hh]XT[1.5];W[hg];B[jf]XT[0.25];XA[declare:2]XT[12];XA[choose:black]XT[61]C[A swap.];W[ig];XA[offer:g7];XA[offer:g9]XT[3]
;B[gg]XA[pick]XT[4];W[gh];B[])
`

const samplePlayOK = `[Site "PlayOK"]
[Date "2021.11.07"]
[Black "opener"]
[White "second"]
[Result "1-0"]
[GameType "61,15"]

1. h8 i9 2. j8 g7 3. f6 -- 4. white -- 5.
k9 -- 6. a1 1-0
`

const samplePenteOrg = "[Game \"Pente\"]\r\n[Site \"Pente.org\"]\r\n[Date \"06/08/2006\"]\r\n[Rated \"Y\"]\r\n" +
	"[Player 1 Name \"one\"]\r\n[Player 2 Name \"two\"]\r\n[Result \"0-1\"]\r\n\r\n1. K10 L10 2. T19 M10 3.\r\nN10 L10 0-1\r\n"

const libHeader = "\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"

// sampleLib has h8 with the replies h9, which has a comment, and i9, which is marked and labelled.
const sampleLib = libHeader + "\x00\x00\x78\x00\x68\xc8\x08Direct\x00\x69\x51\x00\x01AB\x00\x00"

// outline spells a tree, with the depth of each variation's first node.
func outline(g *Game) string {
	var words []string
	for i, node := range g.Nodes {
		if i > 0 && node.Depth <= g.Nodes[i-1].Depth {
			words = append(words, fmt.Sprint("|", node.Depth))
		}
		words = append(words, node.Action.String())
	}
	return strings.Join(words, " ")
}

func outlines(games []*Game) string {
	var all []string
	for _, g := range games {
		all = append(all, outline(g))
	}
	return strings.Join(all, "; ")
}

func mustRead(t *testing.T, text string, options Options) *File {
	t.Helper()
	file, err := Read(strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range file.Problems {
		t.Fatal(p)
	}
	return file
}

func written(t *testing.T, format Format, games ...*Game) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, games...); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
