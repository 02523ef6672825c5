package wire

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/internal/game"
)

// Why a bot does not play.
const (
	BotAway     = "bot-away"     // it is not in this room, or has stated no terms
	BotFriendly = "bot-friendly" // the game is rated, or by days
	BotGame     = "bot-game"     // the game, its opening or an option
	BotClock    = "bot-clock"
	BotBusy     = "bot-busy"
	BotPlayer   = "bot-player" // not against this person
	BotSeat     = "bot-seat"   // the table that it is invited to is full, or in mid-game
)

// BotReasons are those that a bot may give.
var BotReasons = []string{BotAway, BotFriendly, BotGame, BotClock, BotBusy, BotPlayer, BotSeat}

const (
	mostTerms = 16 // in each list
	// ClockMoves is how many increments, or periods of byo-yomi, count towards the length of a clock.
	ClockMoves = 30
)

// Terms say which challenges a bot takes.
type Terms struct {
	Games    []string `json:"games"`
	Openings []string `json:"openings,omitempty"` // any, without one
	// Options has the values allowed, as text. An option that is not named may have any.
	Options map[string][]string `json:"options,omitempty"`
	// These bound each player's minutes, with ClockMoves increments and periods. A zero is no bound.
	MinMinutes int `json:"minMinutes,omitempty"`
	MaxMinutes int `json:"maxMinutes,omitempty"`
}

// BotRow is a bot that takes challenges.
type BotRow struct {
	Nick  string `json:"nick"`
	Terms Terms  `json:"terms"`
}

// Objection gives the reason against a game with complete settings, or "".
func (t Terms) Objection(s Settings) string {
	chosen, _ := s.Options.Chosen() // they have been checked
	for name, value := range chosen {
		if allowed, limited := t.Options[name]; limited && !slices.Contains(allowed, fmt.Sprint(value)) {
			return BotGame
		}
	}
	switch seconds := 60*s.Minutes + ClockMoves*(s.Increment+s.Period); {
	case s.Rated || s.ByDays():
		return BotFriendly
	case !slices.Contains(t.Games, s.Game), len(t.Openings) > 0 && !slices.Contains(t.Openings, s.Opening):
		return BotGame
	case seconds < 60*t.MinMinutes, t.MaxMinutes > 0 && seconds > 60*t.MaxMinutes:
		return BotClock
	}
	return ""
}

// Check tells what is wrong with terms, among the games that exist.
func (t Terms) Check(all []game.Info) error {
	switch {
	case len(t.Games) == 0 || max(len(t.Games), len(t.Openings)) > mostTerms:
		return fmt.Errorf("name from 1 to %d games, and at most as many openings", mostTerms)
	case t.MinMinutes < 0 || t.MaxMinutes < 0 || t.MaxMinutes > 0 && t.MaxMinutes < t.MinMinutes:
		return fmt.Errorf("no clock has from %d to %d minutes", t.MinMinutes, t.MaxMinutes)
	}
	var played []game.Info
	for _, name := range t.Games {
		i := slices.IndexFunc(all, func(info game.Info) bool { return info.Name == name })
		if i < 0 {
			return fmt.Errorf("there is no game %q", name)
		}
		if len(t.Openings) > 0 && !slices.ContainsFunc(all[i].Openings, func(opening string) bool { return slices.Contains(t.Openings, opening) }) {
			return fmt.Errorf("%s has none of these openings, but %v", name, all[i].Openings)
		}
		played = append(played, all[i])
	}
	for _, opening := range t.Openings {
		if !slices.ContainsFunc(played, func(info game.Info) bool { return slices.Contains(info.Openings, opening) }) {
			return fmt.Errorf("none of the games has the opening %q", opening)
		}
	}
	return t.checkOptions(played)
}

func (t Terms) checkOptions(played []game.Info) error {
	for name, values := range t.Options {
		if len(values) == 0 || len(values) > mostTerms {
			return fmt.Errorf("the option %q needs from 1 to %d values", name, mostTerms)
		}
		for _, value := range values {
			if !slices.ContainsFunc(played, func(info game.Info) bool { _, ok := SpecWith(info, name, value); return ok }) {
				return fmt.Errorf("none of the games has an option %q with the value %q", name, value)
			}
		}
	}
	return nil
}

// SpecWith gives a game's complete spec with one option set to a value of some Terms, if it can have that.
func SpecWith(info game.Info, option, text string) (game.Spec, bool) {
	var value any = text
	_ = json.Unmarshal([]byte(text), &value) // what is no number or boolean stays a word
	spec, err := info.Complete(game.Spec{Game: info.Name, Options: game.Options(Encode(map[string]any{option: value}))}, nil)
	chosen, _ := spec.Options.Chosen()
	return spec, err == nil && fmt.Sprint(chosen[option]) == text
}

// Why the hall refuses a bot's opponent: the bot's reply would be advice in a rated or event game.
const (
	BotWhileRated = "bot-while-rated"
	BotInPlay     = "bot-in-play"
)
