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

func (p *pages) download(r *kit.Request) error {
	stored, err := played.FindFinished(r.Context(), p.Store, r.PathValue("code"))
	if err != nil {
		return err
	}
	module, record, err := records.Of(stored, p.Zone, r.BaseURL())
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
	stored, err := played.Find(r.Context(), p.Store, r.PathValue("code"))
	running := stored.Ended.IsZero()
	if err != nil {
		return err
	} else if running && !stored.ByDays() { // who may watch a live game is for its table to decide
		return kit.ErrNotFound
	}
	_, record, err := records.Of(stored, p.Zone, r.BaseURL())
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
	if running {
		r.W.Header().Set("Cache-Control", "private, no-cache")
	}
	_, err = picture.WriteTo(r.W)
	return err
}
