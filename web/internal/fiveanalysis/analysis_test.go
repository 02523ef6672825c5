package fiveanalysis

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/web/internal/sitetest"
)

func ask(b *sitetest.Browser, path, body string) sitetest.Answer {
	return b.Call(http.MethodPost, "/api/v1/analysis/"+path, body)
}

func TestRulingsOnALine(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	visitor.Get("/analysis").Want(http.StatusOK, "pente")
	for body, want := range map[string]string{
		`{"game":"renju","moves":["h8","h9","j10"]}`: `{"positions":[{},{},{},{}],"opening":"D3"}`,
		`{"game":"renju","black":["h8","i8","j9"],"moves":["j10","pass","j8","a1"]}`: `{"positions":[{},{},{"forbidden":["j8"]},{}],` +
			`"ending":{"result":"white","end":"foul","foul":"double-three","lines":[["h8","i8","j8"],["j8","j9","j10"]]},"illegal":"move 4: a1 comes after the end of the game."}`,
		`{"game":"pente","moves":["j10","k10","a1","l10","m10","pass"]}`: `[{"turn":{"op":"move","only":["j10"],"zone":[0,0],"left":1}},{},{},{},{},{"taken":["l10","k10"]}],"illegal":"move 6: the rules allow no pass here."`,
		`{"game":"freestyle","size":20,"next":"white","moves":["t20"]}`:  `{"positions":[{},{}]}`,
	} {
		ask(visitor, "line", body).Want(http.StatusOK, want)
	}
	for _, body := range []string{`{`, `{"game":"go"}`, `{"game":"renju","size":99}`, `{"game":"renju","black":["z1"]}`} {
		ask(visitor, "line", body).Want(http.StatusBadRequest, "bad-request")
	}
	ask(visitor, "line", `{"game":"gomoku","moves":[`+strings.Repeat(`"pass",`, 2000)+`"pass"]}`).Want(http.StatusRequestEntityTooLarge)
}

func TestWhy(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const position = `{"game":"renju","black":["f8","i8","h9","h10","g5","g6","g7"],"point":`
	ask(visitor, "why", position+`"h8"}`).Want(http.StatusOK,
		"h8 is allowed.", "False three: f8 h8 i8", `"g8 would itself be a foul.","imagined":["h8","g8"]`, "Four: g5 g6 g7 g8", "Three: h8 h9 h10")
	ask(visitor, "why", position+`"f8"}`).Want(http.StatusBadRequest)
	ask(visitor, "why", `{"game":"gomoku","point":"h8"}`).Want(http.StatusBadRequest)
}

func TestUploadsAndSaving(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	var read upload
	answer := ask(visitor, "read", "(;RU[gomoku]XO[swap]C[Start];B[hh];W[hg];B[hf]LB[aa:x];XA[choose:black](;W[aa]C[Far])(;W[ig]))\n(;B[aa];W[aa])")
	sitetest.Check(t, json.Unmarshal([]byte(answer.Want(http.StatusOK, `"depths":[0,1,2,3,4,4]`, "Game 2, line 2, move 2: a15 is occupied.").Body), &read))
	first, err := json.Marshal(read.Games[0])
	sitetest.Check(t, err)
	ask(visitor, "write?format=sgf", string(first)).Want(http.StatusOK, "RU[gomoku]XO[swap]C[Start]", ";B[hf]LB[aa:x]XD[choose:black]\n(;W[aa]C[Far])\n(;W[ig]))")

	ask(visitor, "write?format=sgf", `{"game":"renju","moves":["h8","pass"],"depths":[0,1]}`).Want(http.StatusOK, ";W[tt]", "RU[renju]XS[1]")
	ask(visitor, "write?format=psq", `{"game":"renju","moves":["h8","pass"],"depths":[0,1]}`).Want(http.StatusUnprocessableEntity)
	ask(visitor, "write?format=sgf", `{"game":"renju","moves":["h8"],"depths":[5]}`).Want(http.StatusBadRequest)
	ask(visitor, "read", "h8 i9 j10\nk11 a1").Want(http.StatusOK, "From line 1, each line was read as a game.")
	ask(visitor, "read", "Hello there").Want(http.StatusOK, `"games":[]`, "No game was found")
	ask(visitor, "read", strings.Repeat("h8 h8\n", 30)).Want(http.StatusOK, "In all, 30 games have a fault.")
	ask(visitor, "read", strings.Repeat(" ", uploadBytes+1)).Want(http.StatusRequestEntityTooLarge)
}

func TestAVisitorSaysHowToReadARecord(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const old = "(;B[hh]C[tr\xe8s])"
	ask(visitor, "read", old).Want(http.StatusOK, `"moves":["h8"]`, "Choose the file’s encoding")
	ask(visitor, "read?charset=windows-1252", old).Want(http.StatusOK, "très", `"messages":[]`)
	ask(visitor, "read", "K10 T19").Want(http.StatusOK, "For pente, another board")
	ask(visitor, "read?board=pente&skip-i=on&join=on", "K10\nT19").Want(http.StatusOK, `"game":"pente"`, `["j10","s19"]`, `"messages":[]`)
	ask(visitor, "read?board=20", "h8 p1").Want(http.StatusOK, `"size":20`, `["h8","p1"]`)
	ask(visitor, "read?board=99", "h8").Want(http.StatusBadRequest)
	ask(visitor, "read", "D4\nh8 i9").Want(http.StatusOK, "“D4” could be a title or a game")
	ask(visitor, "read", "(;RU[gomoku]XO[swap];B[hh];W[hg];B[hf]C[One]XD[choose:black {Two}])").Want(http.StatusOK, `"2":{"comment":"One"},"3":{"comment":"Two"}`)
}

func TestASavedStudySaysWhatItLacks(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const study = `{"game":"renju","moves":["h8","h9","i9"],"depths":[0,1,1],"notes":{"0":{"comment":"très"}}}`
	for query, want := range map[string]string{
		"sgf": "", "plain": "variations,comments,rules", "lib": "rules,letters", "lib&charset=windows-1252": "rules",
	} {
		if got := ask(visitor, "write?format="+query, study).Want(http.StatusOK).Header.Get(lostHeader); got != want {
			t.Errorf("%s lacks %q, want %q", query, got, want)
		}
	}
	ask(visitor, "write?format=lib&charset=windows-1251", study).Want(http.StatusUnprocessableEntity, "wrong-charset")
	ask(visitor, "write?format=sgf", `{"game":"renju","moves":["h8","h8"],"depths":[0,1]}`).Want(http.StatusUnprocessableEntity, "illegal-study")
}

func TestARecordWithoutSetUpStonesHasEmptyLists(t *testing.T) {
	ask(sitetest.New(t, Mount).Visitor(), "read", "h8 i9").Want(http.StatusOK, `"black":[],"white":[]`)
}

// reopen opens a record on the board, and saves it.
func reopen(t *testing.T, b *sitetest.Browser, file, format string) (tree, sitetest.Answer) {
	t.Helper()
	var read upload
	sitetest.Check(t, json.Unmarshal([]byte(ask(b, "read", file).Want(http.StatusOK, `"messages":[]`).Body), &read))
	study, err := json.Marshal(read.Games[0])
	sitetest.Check(t, err)
	return read.Games[0], ask(b, "write?format="+format, string(study)).Want(http.StatusOK)
}

func TestSavingKeepsWhatWasOpened(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const file = "(;FF[4]GM[4]CA[UTF-8]AP[Herna:1]SZ[15]RU[renju]GN[Final]EV[Cup]PC[Brno]DT[2026-05-01]PB[ann]PW[bob]XC[600+5]XE[resign]RE[B+R]LB[aa:s]\n" +
		";B[hh]XT[1.5]HO[1]C[Good]LB[bb:long label][aa:x][aa:y];W[hg])\n"
	if _, saved := reopen(t, visitor, file, "sgf"); saved.Body != file || saved.Header.Get(lostHeader) != "" {
		t.Errorf("saved as %s", saved.Body)
	}
	if _, saved := reopen(t, visitor, file, "lib"); saved.Header.Get(lostHeader) != "stray-labels,names,result,details,times,rules" {
		t.Errorf("a library lacks %s", saved.Header.Get(lostHeader))
	}
	ask(visitor, "read", "(;RU[gomoku]XO[swap]BR[3d];B[hh]TR[aa];W[hg];B[hf]XD[choose:black])").Want(http.StatusOK, `"dropped":["BR","TR"]`)
}

func TestAGomokuStudyWithAPassReopensAsGomoku(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	// In renju, j8 would be a foul.
	const study = `{"game":"gomoku","moves":["h8","pass","i8","a1","j9","a3","j10","a5","j8","a7"],"depths":[0,1,2,3,4,5,6,7,8,9]}`
	for _, format := range []string{"sgf", "text", "lib", "plain"} {
		saved := ask(visitor, "write?format="+format, study).Want(http.StatusOK)
		if opened, _ := reopen(t, visitor, saved.Body, format); opened.Game != "gomoku" || len(opened.Moves) != 10 {
			t.Errorf("%s reopens as %+v", format, opened)
		}
	}
}
