package events

import (
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// boardTime is when a board that is still to be played will be, as it stands to the reader.
type boardTime struct {
	contests.Appointment
	Opens            time.Time // of games by days, if that is still to come
	Agrees, Declines bool
}

func boardTimeOf(l tourney.League, by tourney.Actor, m contests.Match, board int) *boardTime {
	if !l.ToBePlayed(m.Number, board) {
		return nil
	}
	b := &boardTime{Appointment: l.Appointment(m.Number, board)}
	side, arbiter := l.CaptainsSide(by, m), l.SetsDeadline(by, m.Number)
	b.Declines = side >= 0 || arbiter
	b.Agrees = arbiter || side >= 0 && b.ProposedBy == m.Teams[1-side]
	if opens := l.Opens(m.Number, board); l.ByDays() && opens.After(by.Now) {
		b.Opens = opens
	}
	return b
}

func changeBoardTime(r *kit.Request, l tourney.League, action string) error {
	by, match, board := actorOf(r), number(r.PathValue("match")), number(r.Line("board"))
	switch action {
	case "decline-time":
		return l.DeclineTime(by, match, board)
	case "agree-time":
		// The time agreed to is the one that the captain saw.
		if at := l.Appointment(match, board).Proposed; strconv.FormatInt(at.Unix(), 10) == r.Line("proposed") {
			return l.ProposeTime(by, match, board, at)
		}
		return wire.BadRequest.Because("board-time-changed")
	}
	at, err := readTimeAs(r, "at", "board-time")
	if err != nil {
		return err
	}
	return l.ProposeTime(by, match, board, at)
}
