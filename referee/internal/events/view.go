package events

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// standingsPage is how many players a page of an event's room shows; it has half as many boards.
const standingsPage = 32

func (e *event) selfOf(account int64) *wire.EventSelf {
	self := e.selves()(account)
	return &self
}

// selves indexes the event once, for any number of people.
func (e *event) selves() func(account int64) wire.EventSelf {
	entries, boards, placed := make(map[int64]*contests.Entry, len(e.Entries)), map[int64]*contests.Pairing{}, 0
	for i, entry := range e.Entries {
		entries[entry.Account] = &e.Entries[i]
		placed += min(entry.Place, 1)
	}
	round := e.Boards()
	for i, p := range round {
		boards[p.Players[0]], boards[p.Players[1]] = &round[i], &round[i]
	}
	addCup := e.cupSelves()
	return func(account int64) (self wire.EventSelf) {
		self = wire.EventSelf{Event: e.ID, Name: e.Name, Status: string(e.Status)}
		entry := entries[account]
		if entry == nil {
			return self
		}
		self.State, self.Place, self.Points, self.Players = string(entry.State), entry.Place, entry.Points, placed
		self.Crowded = e.holders[account] && !e.seatable(account)
		p := boards[account]
		defer addCup(&self, entry, p)
		if p == nil || e.Status.Over() {
			return self
		}
		self.Round, self.Bye = p.Round, p.Outcome == string(pairing.Bye)
		if t := e.tables[p.Board]; t != nil && p.Outcome == "" {
			self.Table, self.Opponent = t.Number, entries[p.Players[1-slices.Index(p.Players[:], account)]].Nick
			if at, counting := e.startsAt[p.Board]; counting && t.Game == nil && !e.Paused {
				self.Starts = e.h.RealTime(at).UnixMilli()
			}
		}
		return self
	}
}

// views prepares the room once, for any number of pages.
func (e *event) views() func(page int, organises bool) *wire.EventView {
	whole := wire.EventView{
		Event: e.ID, Name: e.Name, Format: string(e.Format), Settings: tourney.Settings(e.Plan), Organiser: e.OrganiserNick,
		Status: string(e.Status), Ending: e.Ending, Paused: e.Paused, Round: e.Round, Rounds: e.Rounds,
		Entered: e.Entered(), Capacity: e.Capacity, TieBreaks: strings.Fields(e.TieBreaks), CupView: e.cupView(),
	}
	if due := e.Due(); !due.IsZero() {
		whole.Due = due.UnixMilli()
	}
	entrants := make(map[int64]wire.EventEntrant, len(e.Entries))
	for _, entry := range e.Entries {
		row := wire.EventEntrant{Player: wire.Player{Nick: entry.Nick, Rating: entry.Rating, Country: entry.Country}}
		if entry.State != contests.EntryEntered {
			row.State = string(entry.State)
		}
		if row.State != "" && entry.State != contests.EntryWithdrawn && e.Status.Live() {
			whole.Waiting = append(whole.Waiting, row)
		}
		entrants[entry.Account] = row
	}
	// The list has one page, so those who wait for an answer come first.
	urgency := map[string]int{string(contests.EntryApplied): 2, string(contests.EntryAbsent): 1}
	slices.SortStableFunc(whole.Waiting, func(a, b wire.EventEntrant) int { return urgency[b.State] - urgency[a.State] })
	standings, boards, bracket := e.standings(), e.listedBoards(), e.Bracket()
	whole.Pages = max(1, (len(standings)+standingsPage-1)/standingsPage)

	return func(page int, organises bool) *wire.EventView {
		view := whole
		view.Page, view.Waiting = min(page, whole.Pages-1), nil
		if organises {
			view.Waiting = eventPage(whole.Waiting, 0, standingsPage)
		}
		for _, s := range eventPage(standings, view.Page, standingsPage) {
			row := entrants[s.Player]
			if e.Round > 0 {
				row.Place, row.Points, row.TieBreaks = s.Place, s.Points, s.TieBreaks
			}
			view.Standings = append(view.Standings, row)
		}
		for _, p := range eventPage(boards, view.Page, standingsPage/2) {
			board := wire.EventBoard{Board: p.Board, First: entrants[p.Players[0]].Nick, Second: entrants[p.Players[1]].Nick, Code: p.Game, Outcome: p.Outcome}
			board.MatchGame = e.matchGame(bracket, p)
			if t := e.tables[p.Board]; t != nil {
				board.Table = t.Number
			}
			view.Boards = append(view.Boards, board)
		}
		return &view
	}
}

func eventPage[T any](rows []T, page, size int) []T {
	return rows[min(len(rows), page*size):min(len(rows), (page+1)*size)]
}
