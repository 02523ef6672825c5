package gtp

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/internal/games/weiqi/engine"
	"github.com/herna-hall/herna/rules/weiqi"
)

var errSyntax = errors.New("syntax error")

type handler func(s *session, arguments []string) (string, error)

type command struct {
	arguments int // at least
	run       handler
}

func commands() map[string]command {
	return map[string]command{
		"protocol_version": {0, says("2")},
		"name":             {0, says("Herna")},
		"version":          {0, func(s *session, _ []string) (string, error) { return s.Version, nil }},
		"known_command": {1, func(_ *session, name []string) (string, error) {
			return strconv.FormatBool(commands()[name[0]].run != nil), nil
		}},
		"list_commands": {0, func(*session, []string) (string, error) {
			return strings.Join(slices.Sorted(maps.Keys(commands())), "\n"), nil
		}},
		"quit":                {0, func(s *session, _ []string) (string, error) { s.over = true; return "", nil }},
		"boardsize":           {1, (*session).boardSize},
		"clear_board":         {0, func(s *session, _ []string) (string, error) { return "", s.begin(s.cleared()) }},
		"komi":                {1, (*session).komi},
		"kgs-rules":           {1, (*session).rules},
		"fixed_handicap":      {1, (*session).fixedHandicap},
		"place_free_handicap": {1, (*session).placeHandicap},
		"set_free_handicap":   {1, (*session).setHandicap},
		"play":                {2, (*session).play},
		"undo":                {0, (*session).undo},
		"genmove":             {1, generates((*engine.Engine).Decide, true)},
		"reg_genmove":         {1, generates((*engine.Engine).Decide, false)},
		"kgs-genmove_cleanup": {1, generates((*engine.Engine).Finish, true)},
		"time_settings":       {3, (*session).timeSettings},
		"time_left":           {3, (*session).timeLeft},
		"final_score":         {0, (*session).finalScore},
		"final_status_list":   {1, (*session).statusList},
		"showboard":           {0, (*session).showBoard},
	}
}

func says(reply string) handler {
	return func(*session, []string) (string, error) { return reply, nil }
}

func colourOf(word string) (weiqi.Colour, error) {
	switch word {
	case "b", "black":
		return weiqi.Black, nil
	case "w", "white":
		return weiqi.White, nil
	}
	return weiqi.None, errSyntax
}

func labels(points []weiqi.Point) string {
	var names []string
	for _, p := range points {
		names = append(names, p.Label())
	}
	return strings.Join(names, " ")
}
