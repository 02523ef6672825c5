package fiveanalysis

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/kit"
)

// lostHeader lists what a downloaded file does not hold.
const lostHeader = "Herna-Lost"

// sendRecord answers with a record as a file in the format that the query names.
func sendRecord(r *kit.Request, name string, g *record.Game, alreadyLost ...string) error {
	query, charset := r.URL.Query(), ""
	format := five.Gomoku.Format(query.Get("format")) // the four games have the same
	if format == nil {
		return kit.ErrBadRequest
	}
	if format.Name == string(record.Lib) {
		charset = query.Get("charset")
	}
	var file bytes.Buffer
	lost, err := five.Write(&file, record.Format(format.Name), charset, g)
	switch trouble, _ := errors.AsType[*record.Problem](err); {
	case errors.Is(err, game.ErrUnfit):
		return kit.Refuse(http.StatusUnprocessableEntity, "wrong-format")
	case trouble != nil && trouble.Code == record.CodeCharset:
		return kit.Refuse(http.StatusUnprocessableEntity, "wrong-charset")
	case err != nil:
		return kit.ErrBadRequest
	}
	r.W.Header().Set(lostHeader, strings.Join(slices.Concat(alreadyLost, lost), ","))
	r.Download(name+format.Suffix, format.MediaType)
	_, err = file.WriteTo(r.W)
	return err
}
