package record

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/herna-hall/herna/rules"
)

func TestReadsMoves(t *testing.T) {
	const one, two = "h8 i9 j10 a15", "h8 i9 j10; h8 h9 h10"
	for _, c := range []struct{ text, want string }{
		{"h8 i9 j10 a15", one},
		{"H8,I9,J10,A15", one},
		{"h8i9j10a15", one},
		{"h8-i9-j10-a15", one},
		{`"h8";"i9";"j10";"a15";;`, one},
		{"h8\u00a0i9\tj10，a15", one},
		{"hhigjfaa", one},
		{"H 8, I 9, J 10, A 15", one},
		{"ig hh jf aa oo", "i9 h8 j10 a15 o1"},
		{"1. h8 i9 2. j10 a15 1-0", one},
		{"1.h8 2.i9 3.j10 4.a15", one},
		{"1) h8 i9\n\n2) j10 a15\n", one},
		{"1. h8 i9 2. j10\na15", one},
		{"1. h8 i9 2.\nj10 a15\n0-1", one},
		{"1. h8\ni9 2. j10 a15", one},
		{"move,point\n1,h8\n2,i9\n3,j10\n4,a15\n", one},
		{"D4 opening study (2024)\n\nh8 i9 j10 a15", one},
		{"2024-05-01\n-----\nh8 i9 j10 a15\n\nThanks for the game!", one},
		{"Board 2: h8 i9 j10 a15", one},
		{"1. h8 i9 3. j10 a15", one},
		{"17. h8 i9 j10 a15", one},
		{"1. h8 1... i9 2. j10 a15", one},
		{"1. h8 0.5 2. i9 12 3. j10 4. a15", one},
		{"1. h8\n2. i9\nBlack thought for long\n3. j10\n4. a15", one},
		{"h8i9passk8", "h8 i9 pass k8"},
		{"h8 i9 j10\nh8 h9 h10", two},
		{"1. h8 i9 j10\n2. h8 h9 h10", two},
		{"1. h8 i9\n2. j10\n1. h8 h9\n2. h10", two},
		{"# D4\nh8 i9 j10\nD4 games\nh8 h9 h10", two},
		{"H8", "h8"},
		{"(;B[hh]C[see [1\\])];W[ig])\nfrom a book [2] (page 3)", "h8 i9"},
		{"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n10,6\n1,1,5\nA.zip\nB.zip\n-1\n2,Renju\n", one},
		{"PISKVORKY 20X20, 0:0, 0\n\n20;20;1\n\n1;1;1\n-1", "t1 a20"},
		{"(;GM[1]SZ[15];B[hh];W[ig];B[jf];W[aa];)", one},
		{"(;AddBlack[bb]PL[W];White[HH];b[tt];W[])", "h8 pass pass"},
		{"(;B[hh]SZ[9:9])", "h2"},
		{"(;QPR[hh,ig,jf];QSLW[aa])", one},
		{"(;5A[aa];B[hh](;W[hg];B[hf])(;C[x](;W[ig])(;W[ih])))", "h8 h9 h10 |1 i9 |1 i8"},
		{samplePlayOK, "h8 i9 j8 choose:add-two g7 f6 choose:white k9 a1"},
		{samplePenteOrg, "j10 k10 s19 l10 m10 k10"},
		{sampleLib, "h8 h9 |1 i9"},
		{libHeader + "\x78\x80\x00\x00\x69\x00\x0a", "h8 pass i9"},
	} {
		t.Run(c.text, func(t *testing.T) {
			if got := outlines(mustRead(t, c.text, Options{}).Games); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func encoded(t *testing.T, page encoding.Encoding, text string) string {
	t.Helper()
	out, err := page.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	psq := written(t, PSQ, mustRead(t, "h8 i9 j10", Options{}).Games...)
	for _, clean := range []string{"h8 i9\nh8 h9 a1\n", sampleText, sampleSGF, samplePlayOK, samplePenteOrg, psq} {
		clean = strings.ReplaceAll(clean, "\r", "")
		want := mustRead(t, clean, Options{})
		for name, text := range map[string]string{
			"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
			"CR":          strings.ReplaceAll(clean, "\n", "\r"),
			"BOM":         "\ufeff" + clean,
			"UTF-16":      encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
			"UTF-16 BE":   encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
			"upper case":  strings.ToUpper(clean),
			"blank lines": "\n" + strings.ReplaceAll(clean, "\n", " \n\n  "),
			"no last end": strings.TrimSpace(clean),
			"title":       "Club evening (spring), table 2\n" + clean,
			"DOS end":     clean + "\x1a",
		} {
			t.Run(string(want.Format)+"/"+name, func(t *testing.T) {
				got := mustRead(t, text, Options{})
				if got.Format != want.Format || outlines(got.Games) != outlines(want.Games) ||
					!reflect.DeepEqual(got.Games[0].Start, want.Games[0].Start) || got.Games[0].Result != want.Games[0].Result {
					t.Errorf("got %s %+v, want %s %+v", got.Format, got.Games[0], want.Format, want.Games[0])
				}
			})
		}
	}
}

func TestSitesMeanings(t *testing.T) {
	g := mustRead(t, samplePlayOK, Options{}).Games[0]
	if g.White != "opener" || g.Black != "second" || g.Result != "white" || g.Date != "2021-11-07" {
		t.Errorf("the opener took White and won, but got %+v", g)
	}
	g = mustRead(t, samplePenteOrg, Options{}).Games[0]
	if g.Start.Opening != rules.Tournament || g.Black != "one" || g.Result != "white" || g.Date != "2006-06-08" {
		t.Errorf("got %+v", g)
	}
}

func TestProblemsNameGameMoveAndCause(t *testing.T) {
	const outside = ` is outside the game's brackets: there is a ) too many, or a ] in a comment lacks its \`
	for _, c := range []struct{ text, message, partial, others string }{
		{"a1 a2\nh8 i9 h8 j10\nb1 b2", "game 2 (line 2), move 3: h8 is occupied", "h8 i9", "a1 a2; b1 b2"},
		{"h8 i9 xx j10\nb1 b2", `game 1 (line 1), move 3: "xx" is not a move such as h8`, "h8 i9", "b1 b2"},
		{"h8 i9 (j9) j10", `game 1 (line 1), move 3: "(j9)" is not a move such as h8`, "h8 i9", ""},
		{"h8 i9 white gave up", `game 1 (line 1), move 3: "white" is not a move such as h8`, "h8 i9", ""},
		{"1. h8 2. i9 4. j10", "game 1 (line 1), move 3: the number 4 does not fit the moves before it; is one missing or out of order?", "h8 i9", ""},
		{"1. h8 i9\n2. j10\n3. a1 a2", "game 1 (line 3), move 4: the number 3 does not fit the moves before it; is one missing or out of order?", "h8 i9 j10", ""},
		{"1. h8 centre\n2. i9\n3. j10", "game 1 (line 3), move 1: the move numbers begin at 2; are moves missing?", "i9", ""},
		{"1. h8\n2. i9 good move\n3. j10", `game 1 (line 2), move 3: "good" is not a move such as h8`, "h8 i9", ""},
		{"1. h8\nii9", `game 1 (line 2), move 2: "ii9" is not a move such as h8`, "h8", ""},
		{"D4\nh8 i9", `game 1 (line 1): "D4" could be a title or a game: put # before a title, and write so short a game as d4`, "d4", "h8 i9"},
		{"d4 2024\n\nh8 i9", `game 1 (line 1): "d4 2024" could be a title or a game: put # before a title, and write so short a game as d4`, "d4", "h8 i9"},
		{"1. h8\nD4, I7", `game 2 (line 2): "D4, I7" could be a title or a game: put # before a title, and write so short a game as d4 i7`, "d4 i7", "h8"},
		{"h8 j9 p1\nh8 k8", "game 1 (line 1), move 3: p1 is off the 15×15 board", "h8 j9", "h8 k8"},
		{"j10 k10 s19", "game 1 (line 1), move 3: s19 is off the 15×15 board", "j10 k10", ""},
		{"(;B[hh]C[see 1]) first];W[ig])(;B[aa])", `game 1 (line 1): "first];W[ig])"` + outside, "h8", "a15"},
		{"(;B[hh]C[see 1]) or [2]])", `game 1 (line 1): "or [2]])"` + outside, "h8", ""},
		{"(B[hh];W[ig])(;B[aa])", `game 1 (line 1): "(B[hh];W[ig])"` + outside, "", "a15"},
		{"(;B[aa])\nh8 i9 j10", `game 2 (line 2): "h8 i9 j10" stands outside the games; a file holds one format`, "", "a15"},
		{"h8 i9 j10\n[Game \"renju\"]\na1", `game 1 (line 1): "h8 i9 j10" stands outside the games; a file holds one format`, "", "a1"},
		{"Piskvorky 15x15\n8,8,0\n-1\na1 a2 a3", `game 1 (line 4), move 2: "a1 a2 a3" stands outside the games; a file holds one format`, "h8", ""},
		{"(;B[hh];SZ[19]W[ig])", "game 1 (line 1): SZ makes the board 19×19 after the game began on 15×15", "h8", ""},
		{"(;B[hh]XD[h9])", `game 1 (line 1), move 2: "h9" is not a decision such as choose:black`, "h8", ""},
		{"a1 a2\nAnn against Bob h8 i9 j10", `game 2 (line 2), move 1: "Ann" is not a move such as h8`, "", "a1 a2"},
		{"[Game \"renju\"]\n1. h8 3. i9", "game 1 (line 1), move 2: the number 3 does not fit the moves before it; is one missing or out of order?", "h8", ""},
		{"h8 i9 p1", "game 1 (line 1), move 3: p1 is off the 15×15 board", "h8 i9", ""},
		{"h8 i9 h99", `game 1 (line 1), move 3: "h99" is not a move such as h8`, "h8 i9", ""},
		{"h8 i9 j9 choose:black", "game 1 (line 1), move 4: choose:black belongs to an opening rule, but none is named", "h8 i9 j9", ""},
		{"(;B[hh];B[ig])\n(;B[aa])", "game 1 (line 1), move 2: it is white's turn, but black moves", "h8", "a15"},
		{"(;B[hh](;W[hh];B[aa])(;W[ig]))", "game 1 (line 1), move 2: h8 is occupied", "h8 i9", ""},
		{"(;B[hh]\n;W[zz]C[)(;])(;B[aa])", `game 1 (line 2), move 2: "zz" is not a point of the 15×15 board`, "h8", "a15"},
		{"(;B[aa])(;B[hh];", "game 2 (line 1): the game has no closing bracket; is the file cut short?", "h8", "a15"},
		{"(;RU[renju]XO[rif];B[hh];W[aa])", "game 1 (line 1), move 2: stone 2 must be inside the central 3×3", "h8", ""},
		{"(;B[hh];AB[aa])", "game 1 (line 1), move 2: AB edits the board in the course of the game; stones can only be set up at its start", "h8", ""},
		{"(;GM[4](;B[hh]\n(;GM[4];B[aa])", "game 1 (line 2): the game has no closing bracket; is the file cut short?", "h8", "a15"},
		{"(;B[hh]);W[ig])(;B[aa])", `game 1 (line 1): ";W[ig])"` + outside, "h8", "a15"},
		{"[Game \"renju\"]\nh8 {oops\n[Game \"renju\"]\na1", `game 1 (line 1), move 2: "{" is not a move such as h8`, "h8", "a1"},
		{"[Game \"renju\"]\nh8 1-0\nSecond game\n1. a1 a2", "game 1 (line 1), move 2: a1 comes after the result; is the next game missing its tags?", "h8", ""},
		{"Piskvorky 15x15\n8,8,0\n9,", `game 1 (line 3), move 2: "9," is not a move, which is x,y,milliseconds`, "h8", ""},
		{"Piskvorky 15x15\n8,8,0\nx;9\n1,1,0", `game 1 (line 4), move 2: "x;9" stands among the moves, which are x,y,milliseconds`, "h8", ""},
		{"Piskvorky 15x20\n8,8,0", "game 1 (line 1): the board is 15×20, but must be a square of 5 to 26 lines", "", ""},
		{"[Game \"Keryo-Pente\"]\n[Site \"Pente.org\"]\n1. K10", `game 1 (line 1): the rules of "Keryo-Pente" are not known here`, "", ""},
		{"[Game \"renju\"]\nh8 1-0 h9", "game 1 (line 1), move 2: h9 comes after the result; is the next game missing its tags?", "h8", ""},
		{libHeader + "\x78\x00\x70\x40", "game 1, move 2: the byte 0x70 is not a point", "h8", ""},
		{libHeader + "\x78\x00\x68\x48ab", "game 1, move 2: the file ends in the middle of a node", "h8", ""},
		{libHeader + "\x78\x00\x68\xc0", "game 1: the file is cut short: it announces a variation that is missing", "h8 h9", ""},
		{libHeader + "\x78\x00\x68\xc0\x69\x80", "game 1: the file is cut short: it announces a variation that is missing", "h8 h9 |1 i9", ""},
	} {
		t.Run(c.text, func(t *testing.T) {
			file, err := Read(strings.NewReader(c.text), Options{})
			if err != nil || len(file.Problems) != 1 {
				t.Fatalf("got %+v, %v", file, err)
			}
			p, partial := file.Problems[0], ""
			if p.partial != nil {
				partial = outline(p.partial)
			}
			if p.Error() != c.message || partial != c.partial || outlines(file.Games) != c.others {
				t.Errorf("got %q with %q, and the games %q", p, partial, outlines(file.Games))
			}
		})
	}
}

func TestRefusedFiles(t *testing.T) {
	for name, c := range map[string]struct{ text, code string }{
		"empty":       {"", CodeNoGames},
		"prose":       {"Dear all,\nsee you on Friday.", CodeNoGames},
		"picture":     {"\x89PNG\r\n\x1a\n\x00\x00h8", CodeUnknownFormat},
		"XML":         {"<?xml version='1.0'?>\n<move> h8 i9 </move>", CodeUnknownFormat},
		"newer lib":   {strings.Replace(sampleLib, "\x03\x04", "\x04\x00", 1), CodeUnsupported},
		"bytes":       {strings.Repeat(" ", fewestBytes+1), CodeTooLarge},
		"plain moves": {strings.Repeat("h8 i9\n", 51), CodeTooLarge},
		"lib moves":   {libHeader + strings.Repeat("\x78\xc0", 101), CodeTooLarge},
		"SGF stones":  {"(;AB[aa:oo])", CodeTooLarge},
		"SGF games":   {strings.Repeat("(;)", 101), CodeTooLarge},
	} {
		_, err := Read(strings.NewReader(c.text), Options{MaxMoves: 100})
		_, opening := Open(strings.NewReader(c.text), Options{MaxMoves: 100})
		if p, ok := errors.AsType[*Problem](err); !ok || p.Code != c.code || !reflect.DeepEqual(opening, err) {
			t.Errorf("%s: got %v and %v, want %s", name, err, opening, c.code)
		}
	}
}

func TestDepthIsLimited(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("(;", MaxDepth+2) + strings.Repeat(")", MaxDepth+2),
		"(" + strings.Repeat(";B[];W[]", MaxDepth) + ")",
		strings.Repeat("pass ", MaxDepth+1),
		libHeader + strings.Repeat("\x00\x00", MaxDepth+2),
	} {
		file, err := Read(strings.NewReader(text), Options{})
		if err != nil || len(file.Problems) != 1 || file.Problems[0].Code != CodeTooDeep {
			t.Errorf("%.30q: got %+v, %v", text, file, err)
		}
	}
}
