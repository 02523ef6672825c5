package table

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const peopleShown = 50

// View is the table's snapshot, without its seq. Later changes leave it untouched.
func (t *Table) View(now time.Time) *wire.Table {
	v := &wire.Table{
		Table: t.Number, Step: t.Step, Full: true, Status: t.Status(), Settings: t.Settings,
		Present: len(t.People), Moves: []string{},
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
		v.NewTerms = terms(t.Settings) != terms(t.Game.Settings)
	} else if _, play, err := start(t.Settings.Spec); err == nil {
		v.View = play.View()
	}
	if t.Correspondence != nil {
		t.viewByDays(v)
	}
	return v
}

// terms leaves out who may come, which does not change the game.
func terms(s wire.Settings) wire.Settings {
	s.Private, s.MinRating = false, 0
	return s
}

func (t *Table) viewSeat(seat int, now time.Time) *wire.Seat {
	var v wire.Seat
	switch p := t.Seats[seat].Person; {
	case p != nil:
		v = wire.Seat{Player: p.In(t.Settings.Spec), Ready: t.Seats[seat].Ready, Hidden: p.Hidden, Offline: p.Offline && !t.Playing()}
	case t.Playing():
		v = wire.Seat{Player: t.Game.Players[seat].In(t.Settings.Spec), Vacant: true}
	default:
		return nil
	}
	if t.Playing() && t.Game.away(seat) && t.Game.settling() && !t.Game.Players[seat].IsComputer() {
		v.Offline = true
	} else if t.Playing() && t.Game.away(seat) {
		v.Away = t.Grace.Milliseconds()
		if t.Game.paused == "" {
			v.Away = max(1, t.Game.returnBy[seat].Sub(now).Milliseconds())
		}
	}
	return &v
}

func (g *Game) view(v *wire.Table, now time.Time) {
	v.Code, v.Opener, v.BlackSeat = g.Code, g.Players[g.Opener].Nick, g.blackSeat()
	_, settled := g.play.Colours()
	if settled || g.End != "" {
		v.Black, v.White = g.Players[v.BlackSeat].Nick, g.Players[1-v.BlackSeat].Nick
	}
	v.View, v.Moves, v.Stones = g.play.View(), slices.Clip(g.play.Moves), g.play.Packed
	v.Dealt = g.play.Dealt
	decider := g.Decider()
	if g.Settings.Timed() {
		left := g.clock.read(decider, now)
		v.Clocks = []int64{left[0].Milliseconds(), left[1].Milliseconds()}
		v.TimeAdded = g.timeAdded.Milliseconds()
	}
	if g.End != "" {
		v.Result, v.End, v.Ratings, v.NoColours = g.Result, g.End, g.Ratings, !settled
		v.PointsHeld = g.PointsHeld
		return
	}
	v.Paused, v.Forbidden = g.paused, g.forbidden()
	if prompt := g.play.Prompt(g.playerAt(decider)); prompt != nil {
		if v.Turn = g.Players[decider].Nick; !prompt.Plain() {
			v.Prompt = prompt
		}
	}
	if g.settling() {
		v.Prompts = []*game.Prompt{g.play.Prompt(g.playerAt(0)), g.play.Prompt(g.playerAt(1))}
		if g.paused == "" && !g.Settings.ByDays() {
			v.SettleIn = max(1, g.settleBy.Sub(now).Milliseconds())
		}
	}
	v.NoAbort = !g.play.Played() && g.begun()
	v.Proposal, v.Declined = g.viewProposal(g.proposal), g.viewProposal(g.declined)
}

func (g *Game) viewProposal(p *proposal) *wire.Proposal {
	if p == nil {
		return nil
	}
	return &wire.Proposal{Kind: p.Kind, By: g.Players[p.By].Nick}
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
			row.Players = append(row.Players, seat.Person.In(t.Settings.Spec))
		}
	}
	return row
}
