package table

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/wire"
	"github.com/herna-hall/herna/rules"
)

const peopleShown = 50

// View is the table's snapshot, without its seq. Later changes leave it untouched.
func (t *Table) View(now time.Time) *wire.Table {
	v := &wire.Table{
		Table: t.Number, Step: t.Step, Full: true, Status: t.Status(), Settings: t.Settings,
		Size: t.Size(), Present: len(t.People), Moves: []string{},
	}
	if owner := t.Owner(); owner != nil {
		v.Owner = owner.Nick
	}
	if t.Fixture != nil {
		v.Event = t.Fixture.Event
	}
	v.People = make([]string, min(len(t.People), peopleShown))
	for i := range v.People {
		v.People[i] = t.People[i].Nick
	}
	for seat := range t.Seats {
		v.Seats[seat] = t.viewSeat(seat, now)
	}
	if t.Game != nil {
		t.Game.view(v, now)
	}
	return v
}

func (t *Table) viewSeat(seat int, now time.Time) *wire.Seat {
	var v wire.Seat
	switch p := t.Seats[seat].Person; {
	case p != nil:
		v = wire.Seat{Player: p.Player, Ready: t.Seats[seat].Ready, Hidden: p.Hidden}
	case t.Playing():
		v = wire.Seat{Player: t.Game.Players[seat].Player, Vacant: true}
	default:
		return nil
	}
	if t.Playing() && t.Game.away(seat) {
		v.Away = t.Grace.Milliseconds()
		if t.Game.paused == "" {
			v.Away = max(1, t.Game.returnBy[seat].Sub(now).Milliseconds())
		}
	}
	return &v
}

func (g *Game) view(v *wire.Table, now time.Time) {
	v.Code, v.Opener, v.BlackSeat = g.Code, g.Players[g.Opener].Nick, g.blackSeat()
	if g.board.Settled() || g.End != "" {
		v.Black, v.White = g.Players[v.BlackSeat].Nick, g.Players[1-v.BlackSeat].Nick
	}
	v.Moves = slices.Clip(g.moves)
	v.Offers, v.Declared, v.OpeningName = names(g.board.Offers()), g.board.Declared(), g.board.OpeningName()
	if black, white := g.board.Pairs(rules.Black), g.board.Pairs(rules.White); black+white > 0 {
		v.Pairs = []int{black, white}
		for move := range g.moves {
			if taken := g.board.Taken(move); len(taken) > 0 {
				v.Taken = append(v.Taken, wire.Capture{Move: move, Points: names(taken)})
			}
		}
	}
	prompt := g.board.Prompt()
	decider := g.seatOf(prompt.Player)
	if g.clock.timed() {
		left := g.clock.read(decider, now)
		v.Clocks = []int64{left[0].Milliseconds(), left[1].Milliseconds()}
		v.TimeAdded = g.timeAdded.Milliseconds()
	}
	if g.End != "" {
		g.viewEnd(v)
		return
	}
	v.Turn, v.Paused, v.Prompt = g.Players[decider].Nick, g.paused, viewPrompt(prompt, v.Size)
	if g.Settings.ShowFouls {
		v.Forbidden = names(g.board.Forbidden())
	}
	if g.proposal != nil {
		v.Proposal = &wire.Proposal{Kind: g.proposal.kind, By: g.Players[g.proposal.by].Nick}
	}
}

func (g *Game) viewEnd(v *wire.Table) {
	outcome := g.board.Outcome()
	v.Result, v.End, v.Ratings, v.Line = g.Result, g.End, g.Ratings, names(outcome.Line)
	v.NoColours = !g.board.Settled()
	if foul := outcome.Foul; foul != nil {
		v.Foul = &wire.Foul{Kind: foul.Kind, At: foul.At.String()}
		for _, line := range foul.Lines {
			v.Foul.Lines = append(v.Foul.Lines, names(line))
		}
	}
}

var operations = map[rules.ActionKind]string{
	rules.Place: "move", rules.Choose: "choose", rules.Declare: "declare", rules.Offer: "offer", rules.Pick: "pick",
}

func viewPrompt(p rules.Prompt, size int) *wire.Prompt {
	zoned := p.Kind == rules.Place && (p.Zone.Min > 0 || p.Zone.Max >= 0)
	if p.Kind == rules.Place && !zoned && !p.CanPass && p.Left == 0 {
		return nil
	}
	v := &wire.Prompt{Op: operations[p.Kind], Pass: p.CanPass, Most: p.Most, Left: p.Left, Barred: names(p.Barred)}
	if zoned {
		v.Zone = []int{p.Zone.Min, p.Zone.Max}
		if p.Zone.Max < 0 {
			v.Zone[1] = size / 2
		}
	}
	for _, choice := range p.Choices {
		v.Choices = append(v.Choices, string(choice))
	}
	return v
}

func names(points []rules.Point) []string {
	var out []string
	for _, point := range points {
		out = append(out, point.String())
	}
	return out
}

// Row is the table as the lobby lists it, which is without players if it is private.
func (t *Table) Row() wire.TableRow {
	row := t.InvitationRow()
	if t.Settings.Private {
		row.Players = nil
	}
	return row
}

// InvitationRow is Row for somebody who may come to the table.
func (t *Table) InvitationRow() wire.TableRow {
	row := wire.TableRow{Table: t.Number, Status: t.Status(), Settings: t.Settings, Present: len(t.People)}
	if t.Fixture != nil {
		row.Event = t.Fixture.Event
	}
	for _, seat := range t.Seats {
		if seat.Person != nil {
			row.Players = append(row.Players, seat.Person.Player)
		}
	}
	return row
}
