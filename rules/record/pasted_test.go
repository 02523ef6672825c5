package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules"
)

const sampleC5 = "{[C5][Team [A]][乙队][后手胜][2025.8.3 09:30 北京][Open];B(H,8);W(I,9)MARK[1];B(A,15)}"

const sampleRIF = `<?xml version="1.0" encoding="UTF-8"?>
<!-- a club's own export -->
<database version="1.0">
<cities><city id="3" name="Tartu"/></cities>
<rules><rule id="24" name="Soosõrv-8">Up to <b>eight</b> offers</rule><rule id="9" name="Sakata"/></rules>
<tournaments><tournament id="1" name="Black &amp; White" city="3" start="2025-05-01"/></tournaments>
<games>
<game id="1" tournament="1" round="2" rule="24" black="2" white="1" bresult="0.5" alt="g7,f8" swap="">
<move>h8 i9 j10 g9
k8 a1</move><info>A & B</info></game>
<game id="2" rule="9" bresult="0"><move>h8 a1</move></game>
</games>
<players><player id="1" name="Ann" surname="Oja"/><player id="2" name="" surname="Bo"/></players>
</database>`

const samplePos, sampleOldLib = "\x03\x70\x62\x00", "\x78\x00\x68\xc0\x69\x40"

func TestGamesAsPeoplePasteThem(t *testing.T) {
	const three, six = "h8 i9 j10", "h8 i9 j10 g9 k8 a1"
	for _, c := range []struct{ text, want string }{
		{"Ann wrote:\n>> 1. h8 i9\n> > 2. j10", three},
		{"[quote=\"Ann\"][b]h8[/b] [color=#f00]i9[/color] j10[/quote]", three},
		{"[QUOTE author=Bo date=12]\nh8 -> i9 → j10\n[/QUOTE]", three},
		{"```text\n**h8** `i9` j10\n```", three},
		{"> [Game \"renju\"]\n>\n> 1. h8 i9\n> 2. j10", three},
		{"[code][Size \"20 × 20\"]\nh8 t20[/code]", "h8 t20"},
		{"[code]Piskvorky 15x15\n8,8,0\n9,7,0[/code]", "h8 i9"},
		{"> (;GM[4]\n> ;B[hh]\n> ;W[ig])", "h8 i9"},
		{"[code](;B[hh];W[ig])[/code]", "h8 i9"},

		{"１．Ｈ８，２．Ｉ９　３．Ｊ１０。", three},
		{"Партия 1\nН8 і9 Ј10 с3е4 Α1 к７", three + " c3 e4 a1 k7"},
		{"第一局：h8、i9、j10", three},

		{"h8 i9 j10 swap g9 (no swap) k8 a1 White resigns.", six},
		{"1. h8\n2. i9\n3. j10\nSwap\n4. g9\n5. k8\n6. a1\n7. resign", six},
		{"• h8 swap i9 swap", "h8 i9"},
		{"h8 i9 j10 výmena g9 remíza", "h8 i9 j10 g9"},
		{"h8 i9 j10 1-0 (time)\nDraw\nh8 a1 认输", three + "; h8 a1"},
		{"1. h8 (centre)\n2. i9 (2. h9 3. i9 (3. a1))\n3. j10", three},
		{"h8 i9 j10 g9 k8 (g7, f8) a1", six},
		{"h8 i9 j10 g9 k8 (5A: g7) a1", six},
		{"h8 i9 j10 g9 k8/g7/f8 a1", six},
		{"1. h8 2. i9 3. j10 4. g9 5. k8 5A=g7,f8 6. a1", six},
		{"1. h8 2. i9 3. j10 4. g9 5. k8\n[5. g7]\n6. a1", six},
		{"1.h8 2.i9 3.j10 4.g9 5.k8 or g7 или f8 6.a1", six},
		{"1.h8 2.i9 3.j10 4.g9 5a.k8 5b.g7 5c.f8 6.a1", six},
		{"1. h8\n2. i9\n3. j10\n4. g9\n5a) k8\n5b) g7\n6. a1", six},
		{"1.h8 2.i9 3.j10 4.g9 5.k8 5.g7 5.f8 6.a1", six},
		{"1) h8\n2) i9\n3) j10\n4) g9\n5) k8\n5) g7\n6) a1", six},
		{"1. h8 2. i9 3. j10 4. g9 5. k8, g7, f8 6. a1", six},
		{"1. h8\n2. i9\n3. j10\n4. g9\n5. k8 g7 f8\n6. a1", six},
		{"[Game \"renju\"]\n1.h8 2.i9 3.j10 4.g9 5.k8 5.g7 6.a1", six},
		{"1. h8 2. i9 3. j10 4. g9 5. k8 a1", six},
		{"1. h8 i9 2. j10 g9 3. k8 a1 4. b1 c1 5. d2 e2 6. f1", six + " b1 c1 d2 e2 f1"},
		{"2024-05-01\n1.5.24 12:30\nPraha 2,5 - 1,5 Brno\n# 8,8 8,9\n7,2,h8,i9,j10,20,3\n1850 1900", three},
		{"h8 a1\nB[h8] W[i9] B[j10]\n;B[hh];W[ig];B[jf]", "h8 a1; " + three + "; " + three},
		{"h8 i9 j10 swap: g9 k8 a1 … 投了", six},
		{"h8 i9 j10\nh8 resign\nh8 swap\ng7 White wins\nI7 Black wins\nh8 i9", three + "; h8; h8; g7; h8 i9"},
		{"h8 i9 j10\n黑h8 白h9\nB h8 W i9\nBlack: h8, White: g9\n黑1 h8 白2 a1\n●h8 ○a2", three + "; h8 h9; h8 i9; h8 g9; h8 a1; h8 a2"},
		{"Black: h8\nWhite: i9\nBlack: j10\n\n1. B h8\n2. W h9", three + "; h8 h9"},
		{"[Next \"white\"]\n[BlackStones \"a1\"]\nW h8 B i9", "h8 i9"},
		{"棋谱h8i9j10\nmoves=h8i9j10\nGame 3:h8 i9 j10", three + "; " + three + "; " + three},
		{"<blockquote class=\"q\">\n<p><b>h8</b>&nbsp;i9 j10</p><p>h8 h9</p>\n</blockquote>", three + "; h8 h9"},
		{"1. h8<br>2. <i>i9</i><br />\n3. j10", three},
		{"<pre>[Game &quot;renju&quot;]<br>h8 i9 j10</pre>", three},
		{"<code>(;B[hh];W[ig])</code>", "h8 i9"},
		{"I3\n\nH8 I9 J10\nD1, D2\n1. h8\n2. h9\nI7: h8 i9\nD4 (Kagetsu)\nh8 h9", three + "; h8 h9; h8 i9; h8 h9"},

		{"(;PB[a[1k]]PW[b [c[d]]];B[hh]C[see [1]) or [2][3]];W[ig])(;B[aa])", "h8 i9; a15"},
		{"(;B[hh]C[half [open];W[ig]C[x]LB[aa:[][bb:y])", "h8 i9"},
		{";B[hh];W[ig];B[jf]\n", three},
		{"(;SZ[15];B[h8];W[I9];B[ j10 ])(;B[a1];W[pass])", three + "; a1 pass"},
		{";B[h8];W[i9];B[j10]", three},
		{"(GM[4]SZ[15];B[hh];W[ig])\n(GM[4];B[aa])", "h8 i9; a15"},
		{"(;SZ[15x15]\n====\n;B[hh],\nPage 2 of the score\n(;W[ig])\n--\n(;W[hg]))", "h8 i9 |1 h9"},

		{"Round 1\n" + sampleC5 + "\n{[c5][a][b]平局\n;b（h，8）;\n}", "h8 i9 a15; h8"},
		{sampleRIF, six + "; h8 a1"},
		{samplePos, "h8 i9 a15"},
		{"\npabTcqRdeS", "h8 h9 i9 j10 j9 i8 h10 k9 l9 i10"},
		{"\nh8 i9,j10\n", three},
		{sampleOldLib, "h8 h9 |1 i9"},
		{"x marks the centre\nh8 i9 j10", three},
	} {
		if got := outlines(mustRead(t, c.text, Options{}).Games); got != c.want {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
	if got := outlines(mustRead(t, "h8\ni9\nswap\nj10\nresign\nh8\nh9", Options{Join: true}).Games); got != three+"; h8 h9" {
		t.Errorf("columns give %s", got)
	}
}

func TestWhatIsSaidAroundTheMovesIsKept(t *testing.T) {
	for text, want := range map[string]string{
		"h8 i9 j10 swap g9 k8 (5. g7) resign":        `plain end=resign ["swap" "5. g7"]`,
		"h8 {[b]Н8[/b] > ｉ９} i9 black lost on time":  `plain result=white end=time ["[b]Н8[/b] > ｉ９"]`,
		"[Result \"1-0\"]\nh8 {a\n> b} resigns":      `text result=black end=resign ["a\n> b"]`,
		"h8 {<b>a</b>} i9":                           `plain ["<b>a</b>"]`,
		"(;B[hh]C[<b>a</b>])":                        `sgf ["<b>a</b>"]`,
		"1.h8 2.i9 3.j10 4.g9 5.k8 5.g7 6.a1":        `plain ["5. g7"]`,
		"1.h8 2.i9 3.j10 4.g9 5.k8 g7 f8 6.a1":       `plain ["5. g7, f8"]`,
		"h8 i9 W+R":                                  `plain result=white end=resign []`,
		"h8 i9 wins":                                 `plain ["wins"]`,
		"Cup\nD4\nh8 h9 i9":                          `plain title=Cup, D4 []`,
		"(;PB[a[1k]];B[hh]C[(see [1])]\nPage two\n)": `sgf black=a[1k] ["(see [1])\nPage two"]`,
		samplePos:    `pos []`,
		sampleOldLib: `lib []`,
		sampleC5:     `c5 black=Team [A] white=乙队 result=white event=Open site=北京 date=2025-08-03 09:30 ["MARK: 1"]`,
		sampleRIF:    `rif black=Bo white=Ann Oja result=draw event=Black & White site=Tartu date=2025-05-01 opening=soosorv-8 ["A & B" "5A: g7,f8"] ["round" "rule"]`,
		"<?xml version='1.0' encoding='latin1'?><database><game><info>\xe9</info></game></database>": `rif ["é"]`,
	} {
		file := mustRead(t, text, Options{})
		g, got := file.Games[0], string(file.Format)
		for _, f := range []field{
			{"black", &g.Black}, {"white", &g.White}, {"result", &g.Result}, {"end", &g.End}, {"title", &g.Title},
			{"event", &g.Event}, {"site", &g.Site}, {"date", &g.Date}, {"opening", (*string)(&g.Start.Opening)},
		} {
			if *f.value != "" {
				got += " " + f.name + "=" + *f.value
			}
		}
		var comments []string
		for comment := range g.texts() {
			comments = append(comments, comment)
		}
		if got += fmt.Sprintf(" %q", comments); file.Unread != nil {
			got += fmt.Sprintf(" %q", file.Unread)
		}
		if got != want {
			t.Errorf("%q gives\n%s, want\n%s", text, got, want)
		}
	}
}

func TestWhatIsDoubtfulIsRefused(t *testing.T) {
	for text, code := range map[string]string{
		"h8 i9 resign j10":                    CodeSyntax,
		"h8 j10 k8 [s]i9[/s]":                 rules.CodeBadPoint,
		"h8 j10 k8 <s>i9</s>":                 rules.CodeBadPoint,
		"h8 i9 or j10 k8":                     rules.CodeBadPoint,
		"h8 i9\n8h 9h 10j":                    rules.CodeBadPoint,
		"h8 i9\n(h8) (h9) (j10)":              rules.CodeBadPoint,
		"B h8 B h9 W j10":                     CodeWrongColour,
		"1.h8 2.i9 3.j10 4.g9 5a.g7 5.k8":     CodeSyntax,
		"1.h8 2.i9 3.j10 4.g9 5.k8 5.g7 7.a1": CodeSyntax,
		"1.h8 2.i9 3.j10 4.g9 4.k8":           CodeSyntax,
		"(;B[h16])":                           rules.CodeOffBoard,
		"(;B[8,8])":                           rules.CodeOffBoard,
		"h8 i9\nB(H,8);W(I,9);B(J,10)":        rules.CodeBadPoint,
		"h8 i9 б3 k8":                         rules.CodeBadPoint,
		"h8 i9/j10 k8":                        rules.CodeBadPoint,
		"(h8 i9 j10 k8)":                      rules.CodeBadPoint,
		"Swap2 D4 I7 I3":                      rules.CodeBadPoint,
		"h8 i9 j10 g9 k8 5A=g7 a1":            rules.CodeBadPoint,
		"D4\na1 a2 a3":                        CodeAmbiguous,
		"[Size \"large\"]\nh8":                rules.CodeBadSize,
		"(;B[hh]C[a [b];W[ig]C[c] d])":        CodeSyntax,
		"(;B[hh]C[a :-) b] c];W[ig])":         CodeSyntax,
		"(;B[hh]\nWhite plays i9\n)":          CodeSyntax,
		"(;B[hh]\n;W ig\n)":                   CodeSyntax,
		"{[C5][a][b];B(H,8);B(H,9)}":          CodeWrongColour,
		"{[C5][a][b];B(8,8)}":                 CodeSyntax,
		"{[C5][a];B[hh]}":                     CodeSyntax,
		"{[C5][a][b];B(H,8)":                  CodeSyntax,
		"{[C5];B(H,8)};W(H,9)}":               CodeSyntax,
		"\x02\x70\xe1":                        rules.CodeOffBoard,
		"\x02\x70\x70":                        rules.CodeOccupied,
		sampleOldLib[:4]:                      CodeSyntax,
		"<database><game><move>h8 i9":         CodeSyntax,
		"<database><game><game ></database>":  CodeSyntax,
		"<database><game><move>h8 8i</move></game></database>": rules.CodeBadPoint,
	} {
		file, err := Read(strings.NewReader(text), Options{})
		if err != nil || len(file.Problems) != 1 || file.Problems[0].Code != code {
			t.Errorf("%q: got %+v, %v", text, file, err)
		}
	}
}
