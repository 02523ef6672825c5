package reversi

import (
	"cmp"
	"errors"
	"io"
	"iter"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/record"
)

const plainText = "text/plain; charset=utf-8"

var formats = []game.Format{
	format("transcript", "-transcript.txt", plainText, record.Transcript),
	format("text", ".txt", plainText, record.Text),
	format("ggf", ".ggf", plainText, record.GGF),
	format("sgf", ".sgf", "application/x-go-sgf", record.SGF),
	format("plain", "-moves.txt", plainText, record.Plain),
}

func format(name, suffix, mediaType string, spell record.Writer) game.Format {
	write := func(to io.Writer, r game.Record) ([]string, error) {
		text, lost, err := spell(recordOf(r))
		if err == nil {
			_, err = io.WriteString(to, text)
		}
		return lost, err
	}
	return game.Format{Name: name, Suffix: suffix, MediaType: mediaType, Studies: name == "sgf", Write: write, Read: readFirst}
}

func recordOf(r game.Record) record.Game {
	p := r.Play.Position.(*position)
	return record.Game{
		Start: p.start, Moves: p.game.Moves()[len(p.start.Moves()):], Black: r.Nicks[game.Opener], White: r.Nicks[game.Other],
		Result: r.Result, End: r.End, Lead: r.Lead, Date: r.Date, Event: r.Event, Site: r.Site, Variations: r.Variations, Comments: r.Comments,
	}
}

func readFirst(from io.Reader, _ game.Spec) ([]string, error) {
	for r, err := range (files{}).Open(from, "") {
		if err != nil {
			return nil, err
		}
		return r.Play.Moves, nil
	}
	return nil, errors.New("no game was found")
}

type files struct{}

func (files) Claims(head []byte) bool { return record.Claims(head) }

func (files) Open(file io.Reader, charset string) iter.Seq2[game.Record, error] {
	return func(yield func(game.Record, error) bool) {
		for g, err := range record.Read(file, charset) {
			r := game.Record{
				Spec: game.Spec{Game: name, Opening: "none"}, Nicks: [2]string{g.Black, g.White}, Ratings: g.Ratings,
				Result: g.Result, End: g.End, Lead: g.Lead, Date: g.Date, Event: g.Event, Site: g.Site, Unread: g.Unread,
				Variations: g.Variations, Comments: g.Comments, Unclosed: g.Unclosed,
			}
			if g.Start != nil {
				r.Play = playOn(g.Start, g.Moves)
				if r.Result == "" || r.End == "" && r.Result == r.Play.Outcome().Result {
					r.Result, r.End = cmp.Or(r.Result, r.Play.Outcome().Result), r.Play.Outcome().End
				}
			}
			if !yield(r, err) {
				return
			}
		}
	}
}
