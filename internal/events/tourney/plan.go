// Package tourney holds the rules by which tournaments and leagues go on. It is
// pure: it changes the store's values in memory, and is told the time.
package tourney

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

// Why something is refused, beyond the core protocol's codes.
const (
	NoSuchEvent   wire.Code = "no-such-event"
	EventFull     wire.Code = "event-full"
	EntryClosed   wire.Code = "entry-closed"
	EntryRefused  wire.Code = "entry-refused"
	NotOrganiser  wire.Code = "not-organiser"
	NotArbiter    wire.Code = "not-arbiter"
	OwnGame       wire.Code = "own-game" // an arbiter may not rule in their own or their team's favour
	NotCaptain    wire.Code = "not-captain"
	NameTaken     wire.Code = "name-taken"
	InAnotherTeam wire.Code = "in-another-team"
	RosterFull    wire.Code = "roster-full"
	TooFewTeams   wire.Code = "too-few-teams"
	TwoBoards     wire.Code = "two-boards"
	NoSuchFixture wire.Code = "no-such-fixture"
	NoLineUp      wire.Code = "no-line-up"
	Overdue       wire.Code = "overdue"
	EarlierGame   wire.Code = "earlier-game" // a board's games are played in order
	BeforeStart   wire.Code = "before-start"
	BoardFixed    wire.Code = "board-fixed"    // the opponents have seen the player on another board
	ResultChanged wire.Code = "result-changed" // since the arbiter saw it
)

// Limits on a plan.
const (
	MaxName          = 80
	MaxBreak         = 3600
	MaxMinRating     = 3000
	MaxBoards        = 10
	MaxGamesPerBoard = 4
	MaxDaysPerRound  = 60
	MaxCycles        = 2
)

// DefaultCapacity is the most players that so many rounds can sort out.
func DefaultCapacity(format contests.Format, rounds int) int {
	if format == contests.RoundRobin {
		return rounds + rounds%2
	}
	return min(1<<rounds, pairing.MaxPlayers)
}

// Complete checks a plan and fills in what was left open. A refusal's reason
// names the field at fault.
func Complete(p contests.Plan) (contests.Plan, error) {
	p.Name = Tidy(p.Name)
	var unknown error
	p.Spec, unknown = games.Complete(p.Spec, nil)
	err := cmp.Or(within("name", utf8.RuneCountInString(p.Name), 1, MaxName), wire.RefuseSetting(unknown), completeTerms(&p))
	if p.Format == contests.TeamLeague {
		return p, cmp.Or(err,
			within("boards", p.Boards, 1, MaxBoards),
			within("games", p.GamesPerBoard, 1, MaxGamesPerBoard),
			within("days", p.DaysPerRound, 1, MaxDaysPerRound),
			within("cycles", p.Cycles, 1, MaxCycles),
		)
	}
	p, unfit := completeCup(p)
	if err := cmp.Or(err, unfit,
		require("format", p.Format == contests.Swiss || p.Format == contests.RoundRobin || p.Format.IsCup()),
		within("rounds", p.Rounds, 1, pairing.MaxRounds),
	); err != nil {
		return p, err
	}
	most := pairing.MaxPlayers
	if p.Format == contests.RoundRobin {
		most = DefaultCapacity(p.Format, p.Rounds)
	}
	p.Capacity = cmp.Or(p.Capacity, DefaultCapacity(p.Format, p.Rounds))
	return p, cmp.Or(
		within("capacity", p.Capacity, 2, most),
		within("minRating", p.MinRating, 0, MaxMinRating),
		within("break", p.Break, 0, MaxBreak),
		require("tieBreaks", len(TieBreaks(p)) == len(strings.Fields(p.TieBreaks))),
		require("tieBreaks", allDiscs(p.Spec) > 0 || !slices.Contains(TieBreaks(p), pairing.Discs)),
	)
}

// TieBreaks returns a plan's tie-breaks in order, each once.
func TieBreaks(p contests.Plan) (order []pairing.TieBreak) {
	for name := range strings.FieldsSeq(p.TieBreaks) {
		if t := pairing.TieBreak(name); slices.Contains(pairing.TieBreaks, t) && !slices.Contains(order, t) {
			order = append(order, t)
		}
	}
	return order
}

// Settings are those of an event's tables.
func Settings(p contests.Plan) wire.Settings {
	return wire.Settings{Spec: p.Spec, TimeControl: p.TimeControl, Rated: p.Rated, NoTakebacks: true}
}

// Tidy makes typed text one line, without control characters or changes of direction.
func Tidy(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, " "), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

func within(field string, value, least, most int) error {
	return require(field, least <= value && value <= most)
}

func require(field string, ok bool) error {
	if !ok {
		return wire.BadRequest.Because(field)
	}
	return nil
}
