package games

import (
	"bytes"
	"errors"
	"net/http"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/diagram"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/records"
)

// finished replays the game that the path names.
func (p *pages) finished(r *kit.Request) (*game.Module, game.Record, error) {
	stored, err := played.FindFinished(r.Context(), p.Store, r.PathValue("code"))
	if err != nil {
		return nil, game.Record{}, err
	}
	return records.Of(stored, p.Zone, r.BaseURL())
}

func (p *pages) download(r *kit.Request) error {
	module, record, err := p.finished(r)
	if err != nil {
		return err
	}
	format := module.Format(r.FormValue("format"))
	if format == nil {
		return kit.ErrBadRequest
	}
	var file bytes.Buffer
	lost, err := format.Write(&file, record)
	if errors.Is(err, game.ErrUnfit) {
		return kit.Refuse(http.StatusUnprocessableEntity, "wrong-format")
	}
	if err != nil {
		return err
	}
	r.W.Header().Set("Herna-Lost", strings.Join(lost, ","))
	r.Download("herna-"+r.PathValue("code")+format.Suffix, format.MediaType)
	_, err = file.WriteTo(r.W)
	return err
}

func (p *pages) picture(r *kit.Request) error {
	if err := p.pictures.Take(r.AddrKey()); err != nil {
		return err
	}
	_, record, err := p.finished(r)
	if err != nil {
		return err
	}
	shown := record.Play.After(stepAsked(r, stepsOf(record.Play)))
	var picture bytes.Buffer
	if err := diagram.PNG(&picture, shown.Diagram(r.FormValue("numbers") != "0")); err != nil {
		return err
	}
	r.W.Header().Set("Content-Type", "image/png")
	r.W.Header().Set("Cache-Control", "private, max-age=86400")
	_, err = picture.WriteTo(r.W)
	return err
}
