package weiqi

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

const plainText = "text/plain; charset=utf-8"

var formats = []game.Format{
	{Name: "sgf", Suffix: ".sgf", MediaType: "application/x-go-sgf", Studies: true, Write: writeSGF, Read: firstMoves},
	{Name: "text", Suffix: ".txt", MediaType: plainText, Write: writer(record.Text), Read: firstMoves},
	{Name: "plain", Suffix: "-moves.txt", MediaType: plainText, Write: writer(record.Plain), Read: firstMoves},
}

func writeSGF(to io.Writer, r game.Record) ([]string, error) {
	if r.Original == "" {
		return writer(record.Study(r))(to, r)
	}
	_, err := io.WriteString(to, r.Original)
	return nil, err
}

func writer(spell record.Writer) func(io.Writer, game.Record) ([]string, error) {
	return func(to io.Writer, r game.Record) ([]string, error) {
		p := r.Play.Position.(*position)
		g := record.Game{
			Settings: p.game.Settings(), Moves: p.game.Moves(), Counted: p.counted, Time: r.TimeControl,
			Black: r.Nicks[game.Opener], White: r.Nicks[game.Other],
			Result: r.Result, End: r.End, Lead: r.Lead, Date: r.Date, Event: r.Event, Site: r.Site,
		}
		if p.counted {
			g.Dead = p.marking.count.Dead
		}
		text, lost, err := spell(g)
		if err != nil {
			return nil, err
		}
		_, err = io.WriteString(to, text)
		return lost, err
	}
}

func firstMoves(from io.Reader, spec game.Spec) ([]string, error) {
	var options record.Options
	if err := spec.Options.Read(&options.Settings); err != nil {
		return nil, err
	}
	for g, err := range record.Read(from, options) {
		return weiqi.Names(g.Moves), err
	}
	return nil, errors.New("no game was found")
}

type files struct{ options record.Options }

func (files) Claims(head []byte) bool { return record.Claims(head) }

// MayBe and With make it a game.Lookalike.
func (files) MayBe(head []byte) bool { return record.MayBe(head) }

func (files) With(size int, skipI bool) game.Files {
	return files{record.Options{Settings: weiqi.Settings{Size: size}, SkipI: skipI}}
}

func (f files) Open(file io.Reader, charset string) iter.Seq2[game.Record, error] {
	f.options.Charset = charset
	return func(yield func(game.Record, error) bool) {
		for g, fault := range record.Read(file, f.options) {
			r := game.Record{
				Spec: specOf(g.Settings), Nicks: [2]string{g.Black, g.White}, Ratings: g.Ratings,
				Result: g.Result, End: g.End, Lead: g.Lead, Date: g.Date, Event: g.Event, Site: g.Site, Unread: g.Unread,
				Unclosed: g.Tree != nil && g.Tree.Unclosed,
			}
			if start, err := weiqi.New(g.Settings); err == nil {
				fault = cmp.Or(fault, follow(&r, start, g))
			}
			if fault == nil && g.Tree != nil {
				r.Original = g.Tree.String()
				g.Annotate(&r)
			}
			if !yield(r, fault) {
				return
			}
		}
	}
}

func specOf(s weiqi.Settings) game.Spec {
	options, _ := json.Marshal(map[string]any{"size": s.Size, "rules": s.Rules, "handicap": s.Handicap, "komi": s.Komi}) // all are plain values
	return game.Spec{Game: name, Opening: "none", Options: game.Options(options)}
}

// follow gives a record its play, and the board's result if the file has none.
func follow(r *game.Record, start *weiqi.Game, g record.Game) error {
	r.Play = game.Begin(positionOf(start).AsRecord())
	_, err := r.Play.Follow(weiqi.Names(g.Moves)...)
	if err == nil && g.Counted && cmp.Or(r.End, game.Count) == game.Count {
		err = r.Play.Position.(*position).CountWithout(weiqi.Names(g.Dead))
	}
	if outcome := r.Play.Outcome(); r.Result == "" || r.End == "" && r.Result == outcome.Result {
		r.Result, r.End = outcome.Result, cmp.Or(r.End, outcome.End)
	}
	return err
}

// WithHandicap and CountWithout make the position a game.Countable.
func (p *position) WithHandicap(stones []string) (game.Position, error) {
	s := p.game.Settings()
	black, err := weiqi.ParsePoints(stones, s.Size)
	if err != nil {
		return nil, err
	}
	s.Handicap, s.Black, s.First = len(black), black, weiqi.White
	g, err := weiqi.New(s)
	if err != nil {
		return nil, err
	}
	return positionOf(g).AsRecord(), nil
}

func (p *position) CountWithout(stones []string) error {
	dead, err := weiqi.ParsePoints(stones, p.game.Size())
	if err != nil || p.game.Void() {
		return err
	}
	count, err := p.game.Count(dead)
	if err == nil {
		p.marking, p.counted = &marking{proposal: count, count: count}, true
	}
	return err
}
