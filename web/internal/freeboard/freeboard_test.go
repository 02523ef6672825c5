package freeboard

import (
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestTheBoardRulesAdvisesAndOpensFiles(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	const api, passed = "/api/v1/analysis/reversi/", `{"moves":["c4","e3","f2","c6","e6","f3","g3","b3","a2","g2","h1"`
	post := func(call, body string) sitetest.Answer { return visitor.Call(http.MethodPost, api+call, body) }
	visitor.Get("/analysis/reversi").Want(http.StatusOK, `data-game="reversi"`)
	visitor.Get("/analysis/gomoku").Want(http.StatusNotFound)

	post("line", passed+`]}`).Want(http.StatusOK, `"h1","pass"]`, `{"moves":12,"next":"black"`, `"forced":true`)
	post("line", passed+`,"pass","b7"]}`).Want(http.StatusOK, `"score":[64,0]`)
	post("line", `{"moves":["f5","a1"]}`).Want(http.StatusOK, `"moves":["f5"]`, "move 2: a1 would turn no disc.")
	post("line", `{"moves":["f5"`+strings.Repeat(`,"f5"`, mostMoves)+`]}`).Want(http.StatusRequestEntityTooLarge)

	post("advice?round=0", `{"moves":["f5"]}`).Want(http.StatusOK, `"margins":{"d6":`, `"f4":`, `"f6":`, `{"line":["d6","`, `{"line":["f4","`, `"more":true`)
	post("advice", `{"record":"(;GM[2]AW[aa][ah]AB[ba][bh]PL[W])"}`).Want(http.StatusOK, `{"line":["c1","pass","c8"],"margin":64,"proven":true}`, `"more":false`)
	visitor.Call(http.MethodPost, "/api/v1/analysis/go/advice", `{"options":{"size":9},"moves":["e5"]}`).
		Want(http.StatusOK, `"candidates":[{"line":["`, `},{"line":["`, `"chance":`, `"more":false`)
	post("advice", passed+`,"b7"]}`).Want(http.StatusBadRequest, "game-over")

	post("read", "(;GM[2]PB[ann]PW[bob];B[fe];W[aa])(;GM[2]AB[aa]AW[ba])").
		Want(http.StatusOK, `[{"title":"Game 1: ann – bob","record":"(;`, `"moves":["f5"]}`, "Game 1, line 1, move 2: a1 would", `AB[aa]AW[ba]`)
	post("read", strings.Repeat("f5\n", mostGames+1)).Want(http.StatusOK, "Only the first")
	post("write?format=transcript", `{"moves":["f5","d6"]}`).Want(http.StatusOK, "f5d6\n")
}
