package table

import (
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Conditions gives a seat's conditional moves, as they stand now.
func (t *Table) Conditions(seat int) [][]string {
	if !t.Playing() {
		return nil
	}
	return t.Correspondence.conditions[seat]
}

// SetConditions replaces a player's conditional moves. Each line runs from the opponent's next action to one of their own.
func (t *Table) SetConditions(seat int, step int64, lines [][]string) error {
	switch {
	case !t.Playing():
		return wire.NoGame
	case step != t.Step:
		return wire.StaleStep
	case len(lines) > 0 && t.Game.Decider() == seat:
		return wire.NotAllowed.Because("your-turn")
	case len(lines) > wire.MaxConditions:
		return wire.BadRequest.Because("lines")
	}
	replies := map[string]string{}
	var kept [][]string
	for _, line := range lines {
		for i := range line {
			line[i] = strings.ToLower(line[i])
		}
		if err := t.Game.tryLine(seat, line, replies); err != nil {
			return err
		}
		kept = append(kept, line)
	}
	t.Correspondence.conditions[seat] = kept
	return nil
}

// tryLine plays a line on a copy of the position. Replies holds the seat's action after each beginning of a line so far.
func (g *Game) tryLine(seat int, line []string, replies map[string]string) error {
	if len(line) > wire.MaxConditionLength {
		return wire.BadRequest.Because("lines")
	}
	position, own := g.Position(), false
	for i, action := range line {
		if slices.Contains(g.forbiddenIn(position), action) {
			return wire.IllegalMove.Because("forbidden")
		}
		next, _ := position.OnClock()
		if _, err := position.Apply(next, action); err != nil {
			return refuseAction(err)
		}
		if own = g.seatOf(next) == seat; own {
			before := strings.Join(line[:i], " ")
			if other, planned := replies[before]; planned && other != action {
				return wire.BadRequest.Because("conflict")
			}
			replies[before] = action
		}
	}
	if !own {
		return wire.BadRequest.Because("lines")
	}
	return nil
}

// Foresee shows the game as it would stand after a line, so that a client needs no rules to enter one.
func (t *Table) Foresee(now time.Time, seat int, step int64, line []string) (wire.Foresight, error) {
	switch {
	case !t.Playing():
		return wire.Foresight{}, wire.NoGame
	case step != t.Step:
		return wire.Foresight{}, wire.StaleStep
	case len(line) > wire.MaxConditionLength:
		return wire.Foresight{}, wire.BadRequest.Because("line")
	}
	g, own := *t.Game, []bool{}
	g.play, g.proposal, g.declined = g.play.After(len(g.play.Steps)), nil, nil
	for _, action := range line {
		action = strings.ToLower(action)
		if slices.Contains(g.forbidden(), action) {
			return wire.Foresight{}, wire.IllegalMove.Because("forbidden")
		}
		next, _ := g.play.OnClock()
		if _, err := g.play.Apply(next, action); err != nil {
			return wire.Foresight{}, refuseAction(err)
		}
		own = append(own, g.seatOf(next) == seat)
	}
	imagined := *t
	imagined.Game = &g
	return wire.Foresight{Type: "foresight", Position: *imagined.View(now), Own: own}, nil
}

// followConditions keeps the lines that foresaw an action, and plays the reply that the next player has left.
func (t *Table) followConditions(now time.Time, action string) {
	c := t.Correspondence
	for seat, lines := range c.conditions {
		c.conditions[seat] = nil
		for _, line := range lines {
			if len(line) > 1 && line[0] == action {
				c.conditions[seat] = append(c.conditions[seat], line[1:])
			}
		}
	}
	if seat := t.Game.Decider(); len(t.Conditions(seat)) > 0 && t.apply(now, seat, c.conditions[seat][0][0]) != nil {
		c.conditions[seat] = nil
	}
}
