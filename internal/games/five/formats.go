package five

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
)

var formats = []game.Format{
	format(record.Text, ".txt", "text/plain; charset=utf-8"),
	format(record.SGF, ".sgf", "application/x-go-sgf"),
	format(record.PSQ, ".psq", "application/octet-stream"),
	format(record.Lib, ".lib", "application/octet-stream"),
	format(record.Plain, "-moves.txt", "text/plain; charset=utf-8"),
}

func format(name record.Format, suffix, mediaType string) game.Format {
	write := func(to io.Writer, r game.Record) ([]string, error) { return Write(to, name, "", recordOf(r)) }
	return game.Format{Name: string(name), Suffix: suffix, MediaType: mediaType, Write: write, Read: read}
}

func recordOf(r game.Record) *record.Game {
	g := r.Play.Position.(Position).Game
	rec := &record.Game{
		Start: rules.Setup{Variant: g.Variant(), Opening: g.Opening(), Size: g.Size()},
		Black: r.Nicks[g.PlayerOf(rules.Black)], White: r.Nicks[g.PlayerOf(rules.White)],
		Result: r.Result, End: r.End, Date: r.Date, Event: r.Event, Site: r.Site,
	}
	if r.Timed() {
		rec.TimeControl = fmt.Sprintf("%.0f+%.0f", r.Base().Seconds(), r.PerTurn().Seconds())
		if r.Periods > 0 {
			rec.TimeControl += fmt.Sprintf(", %dx%d byo-yomi", r.Periods, r.Period)
		}
	}
	for i, action := range g.Actions() {
		rec.Append(action, r.Play.Steps[i].Logged().Spent.Truncate(time.Millisecond))
	}
	return rec
}

// Write is game.Format.Write for any tree of variations, in any character set that the format takes.
func Write(to io.Writer, format record.Format, charset string, g *record.Game) (lost []string, err error) {
	out, err := record.NewWriter(to, format, charset)
	if err == nil {
		err = out.Add(g)
	}
	if trouble, _ := errors.AsType[*record.Problem](err); trouble != nil && trouble.Code == record.CodeUnsupported {
		return nil, game.ErrUnfit
	}
	if err != nil {
		return nil, err
	}
	for loss := range out.Lost() {
		lost = append(lost, string(loss))
	}
	return lost, out.Close()
}

func read(from io.Reader, spec game.Spec) (moves []string, err error) {
	file, err := record.Read(from, record.Options{Variant: rules.Variant(spec.Game)})
	if err != nil {
		return nil, err
	}
	if len(file.Games) == 0 {
		return nil, file.Problems[0]
	}
	for _, move := range file.Games[0].Moves() {
		moves = append(moves, move.String())
	}
	return moves, nil
}
