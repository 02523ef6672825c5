package games

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games/gamelog"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/diagram"
	"github.com/herna-hall/herna/web/internal/kit"
)

type fileType struct {
	format               record.Format
	extension, mediaType string
}

var fileTypes = []fileType{
	{record.Text, ".txt", "text/plain; charset=utf-8"},
	{record.SGF, ".sgf", "application/x-go-sgf"},
	{record.PSQ, ".psq", "application/octet-stream"},
	{record.Lib, ".lib", "application/octet-stream"},
	{record.Plain, "-moves.txt", "text/plain; charset=utf-8"},
}

// lostHeader lists, for the analysis board, what a downloaded file does not hold.
const lostHeader = "Herna-Lost"

// writeRecord writes one game, and tells what the format left out.
func writeRecord(to io.Writer, format record.Format, charset string, g *record.Game) (lost []string, err error) {
	out, err := record.NewWriter(to, format, charset)
	if err != nil {
		return nil, err
	}
	if err := out.Add(g); err != nil {
		return nil, err
	}
	for loss := range out.Lost() {
		lost = append(lost, string(loss))
	}
	return lost, out.Close()
}

// sendRecord answers with a record as a file in the format that the query names.
func sendRecord(r *kit.Request, name string, g *record.Game, alreadyLost ...string) error {
	query := r.URL.Query()
	i := slices.IndexFunc(fileTypes, func(f fileType) bool { return string(f.format) == query.Get("format") })
	if i < 0 {
		return kit.ErrBadRequest
	}
	charset := ""
	if fileTypes[i].format == record.Lib {
		charset = query.Get("charset")
	}
	var file bytes.Buffer
	lost, err := writeRecord(&file, fileTypes[i].format, charset, g)
	trouble, _ := errors.AsType[*record.Problem](err)
	switch {
	case trouble != nil && trouble.Code == record.CodeUnsupported:
		return kit.Refuse(http.StatusUnprocessableEntity, "wrong-format")
	case trouble != nil && trouble.Code == record.CodeCharset:
		return kit.Refuse(http.StatusUnprocessableEntity, "wrong-charset")
	case err != nil:
		return kit.ErrBadRequest
	}
	r.W.Header().Set(lostHeader, strings.Join(slices.Concat(alreadyLost, lost), ","))
	r.Download(name+fileTypes[i].extension, fileTypes[i].mediaType)
	_, err = file.WriteTo(r.W)
	return err
}

func (p *pages) download(r *kit.Request) error {
	game, err := p.Store.FinishedGame(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	rec, err := gamelog.Record(&game, p.Zone)
	if err != nil {
		return err
	}
	rec.Site = r.BaseURL() + "/games/" + game.Code
	return sendRecord(r, "herna-"+game.Code, rec)
}

func (p *pages) picture(r *kit.Request) error {
	if err := p.heavy.Take(r.AddrKey()); err != nil {
		return err
	}
	game, err := p.Store.FinishedGame(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	play, steps, err := gamelog.Replay(&game)
	if err != nil {
		return err
	}
	for range len(steps) - stepAsked(r, steps) {
		play.Undo()
	}
	var picture bytes.Buffer
	if err := diagram.Of(play, r.FormValue("numbers") != "0").PNG(&picture); err != nil {
		return err
	}
	r.W.Header().Set("Content-Type", "image/png")
	r.W.Header().Set("Cache-Control", "private, max-age=86400")
	_, err = picture.WriteTo(r.W)
	return err
}
