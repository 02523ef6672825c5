package tourney

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// Sealed stands for a player who has been named, but whom the reader may not see yet.
const Sealed = -1

// SealFor hides each named player from all but their team and impartial officials,
// until the other team has named theirs for that board. Do not save the league afterwards.
func (l League) SealFor(reader Actor) {
	if l.Player(reader.ID) == nil && (reader.Organises(l.Event) || reader.Arbitrates(l.Event)) {
		return
	}
	for _, m := range l.Matches {
		fixtures, own := l.FixturesOf(m.Number), l.sideOf(reader, m.Number)
		for i, f := range fixtures {
			for side, player := range f.Players {
				if side != own && player != 0 && f.Players[1-side] == 0 && Unplayed(f) {
					fixtures[i].Players[side], fixtures[i].Nicks[side] = Sealed, ""
				}
			}
		}
	}
}

// LineUp names a team's player for each board, or 0 for nobody yet. It changes
// only unplayed games, so naming another player brings on a substitute.
func (l League) LineUp(by Actor, match, team int, players []int64) error {
	m := l.Match(match)
	switch {
	case m == nil || !slices.Contains(m.Teams[:], team):
		return NoSuchFixture
	case !l.Manages(by, team):
		return NotCaptain
	case len(players) != l.Boards:
		return wire.BadRequest.Because("boards")
	case by.Now.After(m.Due) && !l.oversees(by):
		return Overdue
	}
	side, fixtures := slices.Index(m.Teams[:], team), l.FixturesOf(match)
	var replaced []contests.Fixture // each changed board's first, as it was
	for i, f := range fixtures {
		named := players[f.Board-1]
		if !Unplayed(f) || f.Players[side] == named {
			continue
		}
		if listed := l.Player(named); named != 0 && (listed == nil || listed.Team != team) {
			return wire.NoSuchPlayer
		}
		if len(replaced) == 0 || replaced[len(replaced)-1].Board != f.Board {
			replaced = append(replaced, f)
		}
		fixtures[i].Players[side] = named
	}
	if onTwoBoards(fixtures, side) {
		return TwoBoards
	}
	if !l.oversees(by) && slices.ContainsFunc(replaced, func(f contests.Fixture) bool { return l.shownElsewhere(players[f.Board-1], f) }) {
		return BoardFixed
	}
	l.logLineUp(by, *m, side, replaced, players)
	return nil
}

func onTwoBoards(fixtures []contests.Fixture, side int) bool {
	boards := map[int64]int{}
	for _, f := range fixtures {
		if board := boards[f.Players[side]]; board != 0 && board != f.Board && f.Players[side] != 0 {
			return true
		}
		boards[f.Players[side]] = f.Board
	}
	return false
}

// shownElsewhere stops a captain from reordering the team after seeing the opponents'.
func (l League) shownElsewhere(player int64, f contests.Fixture) bool {
	return player != 0 && slices.ContainsFunc(slices.Concat(l.Shown, l.Acts), func(a contests.Act) bool {
		return a.Account == player && a.Round == f.Match && a.Board != f.Board && (a.Action == contests.ActNamed || a.Action == contests.ActSubstitute)
	})
}

// logLineUp names players only as their boards are unsealed, since the log is public.
func (l League) logLineUp(by Actor, m contests.Match, side int, replaced []contests.Fixture, players []int64) {
	log := func(by Actor, action string, side, board int, player int64) {
		act := l.log(by, action, player, l.Team(m.Teams[side]).Name)
		act.Round, act.Board = m.Number, board
	}
	sealed := false
	for _, f := range replaced {
		switch named, opponent := players[f.Board-1], f.Players[1-side]; {
		case opponent == 0:
			sealed = true
		case named == 0:
			log(by, "unnamed", side, f.Board, 0)
		case f.Players[side] != 0:
			log(by, contests.ActSubstitute, side, f.Board, named)
		default:
			log(Actor{Now: by.Now}, contests.ActNamed, 1-side, f.Board, opponent)
			log(by, contests.ActNamed, side, f.Board, named)
		}
	}
	if sealed {
		log(by, "sealed", side, 0, 0)
	}
}
