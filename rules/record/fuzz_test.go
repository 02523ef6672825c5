package record

import (
	"bytes"
	"cmp"
	"testing"

	"github.com/herna-hall/herna/rules"
)

// fuzzParser runs one parser whatever the input looks like, or with no format the one that it
// looks like. All that it accepts must be a sound tree that survives each format able to hold it.
func fuzzParser(f *testing.F, format Format, seeds ...string) {
	f.Helper()
	for i, seed := range seeds {
		f.Add([]byte(seed), uint8(i))
	}
	variants := append([]rules.Variant{""}, rules.Variants()...)
	f.Fuzz(func(t *testing.T, data []byte, variant uint8) {
		r, err := load(bytes.NewReader(data), Options{Variant: variants[int(variant)%len(variants)]})
		if err != nil {
			return
		}
		r.file.Format = cmp.Or(format, r.file.Format)
		_ = r.run(func(g *Game, trouble *Problem) bool {
			if trouble != nil && (trouble.Game == 0 || trouble.Code == "" || trouble.reason == "") {
				t.Fatalf("incomplete problem %#v", trouble)
			}
			if g != nil {
				checkSurvives(t, g)
			}
			return true
		})
	})
}

func FuzzPlain(f *testing.F) {
	fuzzParser(f, Plain,
		"h8 i9 j10\nh8i9pass", "Final\r\n1. H8, I9\r\n2. j10 {good} 1-0", "hhigjf", "Game 1: a1 p15/2.5s",
		"K10 K9 N10 T19", "j10 k10 a1 l10 m10 k10", "> [b]Н8[/b] ｉ９ j10 swap g9 k8 (5.g7) white resigns", "D4\nh8 h9 i9 g7 a1/a2")
}

func FuzzPSQ(f *testing.F) {
	fuzzParser(f, PSQ,
		"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\nann\nbob\n-1\n2,Renju\n", "Piskvorky 20x20, 0:0, 1\r\n10,10\r\n-1\r\n")
}

func FuzzSGF(f *testing.F) {
	fuzzParser(f, SGF, sampleSGF, sampleSGFOfNodes,
		"(;SZ[15]AB[aa:bb]AW[cc]PL[W];W[hh]LB[aa:x](;B[]C[a\\]b])(;B[tt]HO[1]))(;QPR[hh,hg,jf];QSLW[ig])",
		"(;CA[gbk]5A[aa]RU[pente]RE[B+R];B[jj]C[\xcc\xec])", "(;PB[a[1k]]\n---\nPage two\n;B[hh])")
}

func FuzzTagged(f *testing.F) {
	fuzzParser(f, Text, sampleText, samplePlayOK, samplePenteOrg,
		"[Size \"9\"]\n[BlackStones \"a1\"]\n[Next \"white\"]\n{a\\}} b2 *")
}

func FuzzLib(f *testing.F) {
	fuzzParser(f, Lib, sampleLib, sampleOldLib, libHeader+"\x00\x00\x78\x80\x00\x48\x08Pass\x00\x77\x22ab\x80\x00\x01\x40")
}

func FuzzPos(f *testing.F) { fuzzParser(f, Pos, samplePos) }

func FuzzC5(f *testing.F) { fuzzParser(f, C5, sampleC5) }

func FuzzRIF(f *testing.F) { fuzzParser(f, RIF, sampleRIF) }

func FuzzRead(f *testing.F) {
	fuzzParser(f, "", sampleText, sampleSGF, sampleLib, "\xff\xfeh\x008\x00", "Piskvorky 15x15\n1,1", "<?xml")
}
