package events

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
)

// heading is an event, as the templates need it.
type heading struct{ contests.Event }

// URL is the event's page.
func (h heading) URL() string { return eventURL(h.Event) }

// RoomURL leads to a tournament's room.
func (h heading) RoomURL() string {
	return fmt.Sprintf("/play?event=%d&room=%s", h.ID, url.QueryEscape(h.Room))
}

// GameURL leads to the table of a game by days that is running, and else to the game's page.
func (h heading) GameURL(code string, result pairing.Outcome) string {
	if h.ByDays() && h.Status.Live() && result == pairing.Pending {
		return correspondence.Link(h.Room, code)
	}
	return "/games/" + code
}

// IsLeague tells a league from a tournament.
func (h heading) IsLeague() bool { return h.Format == contests.TeamLeague }

// Why is the key of the sentence that explains an early end; empty if there is none to come.
func (h heading) Why() string {
	switch {
	case h.Ending == "":
		return ""
	case h.Status == contests.Cancelled:
		return "events.called-off." + h.Ending
	case h.Status.Live() && h.Format == contests.Arena:
		return "events.arena.closed"
	case h.Status.Live():
		return "events.last-round"
	}
	return "events.ending." + h.Ending
}

// Module is that of the event's game.
func (h heading) Module() (*game.Module, error) { return games.Find(h.Game) }

// Ladder is the main one that its games move, if they are rated.
func (h heading) Ladder() (string, error) {
	module, err := h.Module()
	if err != nil {
		return "", err
	}
	if h.ByDays() {
		return games.ClassOf(module.Info).ByDays().Ladder, nil
	}
	return games.ClassOf(module.Info).Main(h.Official()), nil
}

// Order lists the tie-breaks.
func (h heading) Order() []pairing.TieBreak { return tourney.TieBreaks(h.Plan) }

// points are written as players write them: 3½.
type points float64

func (p points) String() string {
	whole := strconv.Itoa(int(p))
	if p == points(int(p)) {
		return whole
	}
	return strings.TrimPrefix(whole, "0") + [...]string{"", "¼", "½", "¾"}[int(4*p)%4]
}

// outcome is a game's result, for a template.
type outcome pairing.Outcome

func (o outcome) String() string {
	switch pairing.Outcome(o) {
	case pairing.Pending:
		return "–"
	case pairing.Bye:
		return "1"
	}
	return o.mark(0) + " : " + o.mark(1)
}

// mark is one side's score: 1, ½ or 0, and + or − for a game not played.
func (o outcome) mark(side int) string {
	score := pairing.Outcome(o).Points()[side]
	switch {
	case o == "":
		return "…"
	case pairing.Outcome(o).Forfeit() && score > 0:
		return "+"
	case pairing.Outcome(o).Forfeit():
		return "−"
	}
	return points(score).String()
}

// Outcome is the rules' type for it.
func (o outcome) Outcome() pairing.Outcome { return pairing.Outcome(o) }

// Value is the outcome as a form sends it.
func (o outcome) Value() string { return string(o) }

// Choices are what an arbiter can make of it.
func (outcome) Choices() (choices []outcome) {
	for _, ruling := range pairing.Rulings {
		choices = append(choices, outcome(ruling))
	}
	return choices
}
