package record

import (
	"errors"
	"strings"
	"testing"
)

func inCharset(t *testing.T, name, text string) string {
	t.Helper()
	set, trouble := characterSet(name)
	if trouble != nil {
		t.Fatal(trouble)
	}
	return encoded(t, set, text)
}

var oldTexts = map[string]string{
	"windows-1250": "Příliš žluťoučký kůň",
	"windows-1251": "Чёрные выигрывают",
	"windows-1252": "Très bien, señor Åke",
	"gbk":          "黑棋必胜，天元",
	"big5":         "功夫，黑棋必勝",
	"euc-kr":       "흑이 이긴다",
	"shift_jis":    "表の手です", // 表, like 功 in Big5, ends in a backslash's byte
}

func TestTextIsDecodedAsToldOrReported(t *testing.T) {
	for charset, comment := range oldTexts {
		old := inCharset(t, charset, comment)
		for _, text := range []string{
			"(;B[hh]C[" + old + "];W[ig])",
			"(;CA[UTF-8];B[hh]C[" + old + "];W[ig])",
			old + "\nh8 {" + old + "} i9",
			libHeader + "\x78\x08\x08" + old + "\x00\x00"[(1+len(old))%2:] + "\x69\x40",
		} {
			told := mustRead(t, text, Options{Charset: charset})
			if got := told.Games[0].Nodes[0].Notes.Comment; got != comment || told.Undecoded {
				t.Errorf("%q in %s gives %q, undecoded: %t", text, charset, got, told.Undecoded)
			}
			if untold := mustRead(t, text, Options{}); !untold.Undecoded || outlines(untold.Games) != "h8 i9" {
				t.Errorf("%q gives %s, undecoded: %t", text, outlines(untold.Games), untold.Undecoded)
			}
		}
	}
}

func TestEachSGFGameHasItsOwnCharset(t *testing.T) {
	text, want := "", []string{}
	for charset, comment := range oldTexts {
		text += "(;C[" + inCharset(t, charset, comment) + "]CA[" + charset + "])\n(;GM[4]C[" + comment + undecodable + "])"
		want = append(want, comment, comment+undecodable)
	}
	file := mustRead(t, text, Options{})
	for i, g := range file.Games {
		if g.Notes.Comment != want[i] || file.Undecoded {
			t.Errorf("got %q, want %q; undecoded: %t", g.Notes.Comment, want[i], file.Undecoded)
		}
	}
	if got := mustRead(t, "\ufeff(;CA[gbk]C[é])", Options{Charset: "big5"}).Games[0].Notes.Comment; got != "é" {
		t.Errorf("the byte-order mark did not decide: %q", got)
	}
	if !mustRead(t, "(;CA[ISO-8859-1]C[très];B[hh])", Options{}).Undecoded {
		t.Error("UTF-8 under a wrong CA was garbled without a word")
	}
}

func TestUncertainMovesAreRefused(t *testing.T) {
	backslash := inCharset(t, "shift_jis", "表")
	for text, code := range map[string]string{
		"(;B[hh]C[" + backslash + "];W[ig])":     CodeCharset,
		"(;CA[gb2312];B[hh]C[黑];W[ig])":          CodeCharset,
		"h8 {" + backslash + "} i9 j10 {end} a1": CodeCharset,
		"h8\xa0i9\xa0j10":                        "bad-point",
	} {
		file, err := Read(strings.NewReader(text), Options{})
		if err != nil || !file.Undecoded || len(file.Problems) != 1 || file.Problems[0].Code != code {
			t.Errorf("%q: got %+v, %v", text, file, err)
		}
	}
}

func TestALibraryIsWrittenInRenLibsCodePage(t *testing.T) {
	for charset, comment := range oldTexts {
		var file strings.Builder
		out, err := NewWriter(&file, Lib, charset)
		if err != nil {
			t.Fatal(err)
		}
		refusal, _ := errors.AsType[*Problem](out.Add(mustRead(t, "a1 {🙂}", Options{}).Games[0]))
		if err := errors.Join(out.Add(mustRead(t, "h8 {"+comment+"}", Options{}).Games[0]), out.Close()); err != nil {
			t.Fatal(err)
		}
		if want := libHeader + "\x00\x00\x78\x48\x08" + inCharset(t, charset, comment) + "\x00"; !strings.HasPrefix(file.String(), want) ||
			refusal == nil || refusal.Code != CodeCharset || losses(out) != "" {
			t.Errorf("%s: got %q after %v, losing %q", charset, file.String(), refusal, losses(out))
		}
	}
}
