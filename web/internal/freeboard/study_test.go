package freeboard

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestAnOpenedStudyIsKeptOrItsLossesAreTold(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	post := func(call string, s study) sitetest.Answer {
		body, err := json.Marshal(s)
		sitetest.Check(t, err)
		return visitor.Call(http.MethodPost, "/api/v1/analysis/reversi/"+call, string(body))
	}
	open := func(file string, texts ...string) study {
		var found upload
		sitetest.Check(t, json.Unmarshal([]byte(visitor.Call(http.MethodPost, "/api/v1/analysis/reversi/read", file).Want(http.StatusOK, texts...).Body), &found))
		return found.Games[0].study
	}

	s := open("(;GM[2]PB[ann]PW[bob]RE[W+R];B[fe]C[usual](;W[df])(;W[ff]))")
	s.Others, s.Comments["f5f4"] = append([][]string{{"f5", "f4"}}, s.Others...), "mine"
	post("line", s).Want(http.StatusOK, `"about":{"black":"ann","white":"bob","result":"white"}`).Without("setUp")
	post("write?format=sgf", s).Want(http.StatusOK, "PB[ann]PW[bob]RE[W+R]", ";B[fe]C[usual](;W[df])(;W[fd]C[mine])(;W[ff]))")
	s.Moves, s.Others = s.Others[0], s.Others[1:] // the opened game's line is deleted
	post("write?format=sgf", s).Want(http.StatusOK, ";B[fe]C[usual](;W[fd]C[mine])(;W[ff]))").Without("RE[")
	if lost := post("write?format=transcript", s).Want(http.StatusOK, "f5f4").Header.Get("Herna-Lost"); lost != "names,variations,comments" {
		t.Errorf("a transcript leaves out %q", lost)
	}

	s = open("(;GM[2]AW[aa][ah]AB[ba][bh]PL[W])")
	post("line", s).Want(http.StatusOK, `"next":"white"`, `"only":["c1","c8"]`, `"setUp":true`)
	post("advice", s).Want(http.StatusOK, `"proven":true,"margin":64`)
	s.Moves = []string{"c8"}
	post("write?format=sgf", s).Want(http.StatusOK, "AB[ba][bh]AW[aa][ah]PL[W]\n;W[ch];B[])")
	post("write?format=transcript", s).Want(http.StatusUnprocessableEntity)

	post("line", study{Record: "(;GM[2]AB[zz])"}).Want(http.StatusBadRequest)
	open("(;GM[2];B[fe]C["+strings.Repeat("x", studyBytes)+"])", "the board leaves out: comments")
	open("(;GM[2]PB[Ren\xe9];B[fe])", "could not be decoded")
}

func TestADownloadOfGoHasWhatWasAddedToAFile(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	var found upload
	read := visitor.Call(http.MethodPost, "/api/v1/analysis/go/read", "(;GM[1]SZ[9]PB[ann]HA[2]AB[aa][bb];W[cc]C[theirs]TR[aa:ab]LB[ee:A](;B[dd])(;B[ff]SQ[ff]))")
	sitetest.Check(t, json.Unmarshal([]byte(read.Want(http.StatusOK, `"messages":[]`).Body), &found))
	s := found.Games[0].study
	s.Others, s.Comments["c7e5"] = append([][]string{{"c7", "e5", "pass"}}, s.Others...), "mine"
	body, err := json.Marshal(s)
	sitetest.Check(t, err)
	file := visitor.Call(http.MethodPost, "/api/v1/analysis/go/write?format=sgf", string(body)).Want(http.StatusOK, "PB[ann]", "AB[").Body
	if !strings.Contains(strings.ReplaceAll(file, "\n", ""), ";W[cc]C[theirs]LB[ee:A]TR[aa][ab](;B[dd])(;B[ee]C[mine];W[])(;B[ff]SQ[ff]))") {
		t.Errorf("the file is %s", file)
	}
}

func TestAStudyOfGoIsKeptAsFarAsItCanBePlayed(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	for file, texts := range map[string][]string{
		"(;SZ[9]HA[2];B[aa];B[bb]C[placed](;W[cc])(;W[dd];B[ee]))": {`"others":[["d6","e5"]],"comments":{"":"placed"}`, `"messages":[]`},
		"(;SZ[9](;B[aa])(;B[bb]C[kept];B[cc]C[diagram]MA[aa]))":    {`"others":[["b8"]],"comments":{"b8":"kept"}}`, "out: variations", "out: comments", "out: labels"},
		"(;SZ[9](;B[aa]CR[zz])(;AB[bb];B[cc]))":                    {`"moves":["a9"]}`, "out: variations", "out: labels"},
	} {
		visitor.Call(http.MethodPost, "/api/v1/analysis/go/read", file).Want(http.StatusOK, texts...)
	}
}
