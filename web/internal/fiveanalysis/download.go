package fiveanalysis

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/studytree"
)

// lostHeader lists what a downloaded file does not hold.
const lostHeader = "Herna-Lost"

func (p *pages) writeTree(r *kit.Request) error {
	body, done, err := p.takeTurn(r)
	if err != nil {
		return err
	}
	defer done()
	var t tree
	if json.Unmarshal(body, &t) != nil || len(t.Moves) != len(t.Depths) {
		return kit.ErrBadRequest
	}
	if len(t.Moves) > uploadMoves {
		return kit.ErrTooLarge
	}
	g, lost, err := t.legalRecord()
	if err != nil {
		return err
	}
	done()
	return sendRecord(r, g, lost)
}

// legalRecord gives a record that can be read again. If the tree breaks its rules, as by a
// pass in gomoku, that is a study, which can have no opening rule.
func (t *tree) legalRecord() (g *record.Game, lost []string, err error) {
	if g, err = t.record(); err != nil {
		return nil, nil, err
	}
	trouble, faulty := errors.AsType[*record.Problem](g.Check())
	if !faulty {
		return g, nil, nil
	}
	if t.Opening != "" && trouble.Move > 0 { // so the tree is well formed
		t, lost = t.free(g)
		g, _, err = t.legalRecord()
		return g, lost, err
	}
	g.Study = true
	if trouble, faulty := errors.AsType[*record.Problem](g.Check()); faulty && trouble.Move > 0 {
		return nil, nil, kit.Refuse(http.StatusUnprocessableEntity, "illegal-study")
	}
	return g, nil, nil
}

func (t *tree) record() (*record.Game, error) {
	if _, err := t.begin(); err != nil {
		return nil, kit.ErrBadRequest
	}
	setup, _ := t.setup() // begin has checked it
	size := cmp.Or(t.Size, t.Game.Size())
	a := t.About
	g := &record.Game{
		Start: setup, Notes: recordNotes(t.Notes[-1], size), Nodes: make([]record.Node, len(t.Moves)),
		Title: a.Title, Black: a.Black, White: a.White, Event: a.Event, Site: a.Site, Date: a.Date,
		TimeControl: a.TimeControl, Result: a.Result, End: a.End,
	}
	g.Start.Size = size
	for i, text := range t.Moves {
		action, err := rules.ParseAction(text, size)
		if err != nil {
			return nil, kit.ErrBadRequest
		}
		n := t.Notes[i]
		g.Nodes[i] = record.Node{Action: action, Depth: t.Depths[i], Marked: n.Marked, Spent: time.Duration(n.SpentMs) * time.Millisecond, Notes: recordNotes(n, size)}
	}
	return g, nil
}

func recordNotes(n studytree.Notes, size int) *record.Notes {
	if n.Comment == "" && len(n.Labels) == 0 {
		return nil
	}
	out := &record.Notes{Comment: n.Comment}
	for _, label := range n.Labels {
		if at, err := rules.ParsePoint(label[0], size); err == nil {
			out.Labels = append(out.Labels, record.Label{At: at, Text: label[1]})
		}
	}
	return out
}

// sendRecord answers with a record as a file in the format that the query names.
func sendRecord(r *kit.Request, g *record.Game, alreadyLost []string) error {
	query, charset := r.URL.Query(), ""
	format := five.Gomoku.Format(query.Get("format")) // the four games have the same
	if format == nil {
		return kit.ErrBadRequest
	}
	if format.Name == string(record.Lib) {
		charset = query.Get("charset")
	}
	if format.Name == string(record.PSQ) && g.Study { // it cannot say so, and would be refused for breaking its rules
		g.Start.Variant, alreadyLost = "", append(alreadyLost, string(record.LostRules))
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
	r.Download("analysis"+format.Suffix, format.MediaType)
	_, err = file.WriteTo(r.W)
	return err
}
