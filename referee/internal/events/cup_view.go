package events

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/knockout"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

func (e *event) cupView() (view wire.CupView) {
	if e.Format == contests.Arena {
		view.Closes = e.Closes().UnixMilli()
	}
	if e.cup.awaitingQualifier && e.Status == contests.Open {
		view.Qualifier = e.Qualifier
	}
	view.Deadlines = e.ByDeadlines()
	return view
}

// listedBoards are a round's boards; of a knockout or an arena, those in play and then the latest.
func (e *event) listedBoards() []contests.Pairing {
	if !e.Format.IsCup() {
		return e.Boards()
	}
	var pending, decided []contests.Pairing
	for _, p := range slices.Backward(e.Boards()) {
		if p.Outcome == "" {
			pending = append(pending, p)
		} else if len(decided) < len(e.Entries)+standingsPage { // more than the room's pages hold
			decided = append(decided, p)
		}
	}
	slices.Reverse(pending)
	return append(pending, decided...)
}

// matchGame places a pairing of the latest round in a knockout's bracket; it is zero without one.
func (e *event) matchGame(bracket knockout.Bracket, p contests.Pairing) (game wire.MatchGame) {
	if p.Match == 0 {
		return game
	}
	m := bracket[p.Round-1][p.Match-1]
	game.Stage, game.Game = string(m.Stage), 1+slices.IndexFunc(m.Games, func(g knockout.Game) bool { return g.Board == p.Board })
	game.Phase = string(e.MatchRules().PhaseOf(game.Game))
	if !p.Due.IsZero() && p.Outcome == "" && p.Game == "" {
		game.Deadline = p.Due.UnixMilli()
	}
	return game
}

// cupSelves makes a function that adds a knockout's or an arena's part to an entrant's state.
// It takes their latest pairing of the round, or nil.
func (e *event) cupSelves() func(*wire.EventSelf, *contests.Entry, *contests.Pairing) {
	bracket, in := e.Bracket(), e.StillIn()
	latest := bracket.Latest()
	return func(self *wire.EventSelf, entry *contests.Entry, p *contests.Pairing) {
		if e.Format.IsCup() {
			self.Format = string(e.Format)
		}
		if e.Format == contests.Arena && e.Status == contests.Running && self.Table == 0 && (e.Ending != "" || time.Now().After(e.Closes())) {
			self.Fate = "out"
		}
		if e.Format != contests.Knockout {
			return
		}
		self.Crowded = false // a match is seated all the same
		switch {
		case bracket == nil || entry.State != contests.EntryEntered:
		case entry.Seed == 0:
			self.Fate = "cut"
		case e.Status.Over():
		case p != nil && p.Outcome == "":
			e.describeMatch(self, bracket, entry.Account, *p)
		case !in[entry.Account]:
			self.Fate = "out"
		case latest[entry.Account].Round > e.Round && latest[entry.Account].Stage != knockout.ThirdPlace:
			self.Fate = "through"
		}
	}
}

func (e *event) describeMatch(self *wire.EventSelf, bracket knockout.Bracket, account int64, p contests.Pairing) {
	m := bracket[p.Round-1][p.Match-1]
	side := slices.Index(m.Players[:], account)
	self.MatchGame, self.Score, self.Against = e.matchGame(bracket, p), m.Score[side], m.Score[1-side]
	self.Opponent = e.Entry(m.Players[1-side]).Nick
	if t := e.tables[p.Board]; e.ByDeadlines() && t != nil && t.Game == nil {
		seat := slices.Index(p.Players[:], account)
		if self.Awaited = t.Seats[1-seat].Person != nil; t.Seats[seat].Person == nil {
			self.Table = 0
		}
	}
}
