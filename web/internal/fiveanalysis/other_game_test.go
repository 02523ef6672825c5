package fiveanalysis

import (
	"net/http"
	"testing"

	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestAnotherGamesRecordIsNotShownAsFiveInARow(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	visitor.Call(http.MethodPost, "/api/v1/analysis/read", "f5d6c3").Want(http.StatusOK, `"games":[]`, "another game: Reversi")
	visitor.Call(http.MethodPost, "/api/v1/analysis/read?board=15", "f5d6c3").Want(http.StatusOK, `["f5","d6","c3"]`)
}
