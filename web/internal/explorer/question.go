package explorer

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"unicode"

	"github.com/herna-hall/herna/internal/explorer"
	"github.com/herna-hall/herna/internal/game"
	index "github.com/herna-hall/herna/store/explorer"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	usualGames, mostGames, furthestGame = 10, 100, 1000
	highestRating, longestName          = 10_000, 100
)

func badParameter(name string) error { return kit.Refuse(http.StatusBadRequest, "bad-"+name) }

// lineAsked takes each of the game's options from the parameter of its name.
func lineAsked(r *kit.Request, module *game.Module) (*explorer.Line, error) {
	chosen := map[string]any{}
	for _, option := range module.Options {
		text := r.Line(option.Name)
		var value any
		if json.Unmarshal([]byte(text), &value) != nil {
			value = text
		}
		switch value.(type) {
		case string, float64, bool:
		default:
			return nil, badParameter(option.Name)
		}
		if text != "" {
			chosen[option.Name] = value
		}
	}
	options, _ := json.Marshal(chosen) // all are plain values
	spec, err := module.Complete(game.Spec{Game: module.Name}, options)
	if setting, bad := errors.AsType[game.BadSetting](err); bad {
		return nil, badParameter(string(setting))
	}
	moves := strings.FieldsFunc(strings.ToLower(r.Line("moves")), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(moves) > explorer.MostMoves {
		return nil, badParameter("moves")
	}
	line, err := explorer.Follow(spec, moves)
	if _, illegal := errors.AsType[game.Illegal](err); illegal {
		return nil, kit.Refuse(http.StatusBadRequest, "illegal-move")
	}
	return line, err
}

func filtersAsked(r *kit.Request, module *game.Module, tracer index.Tracer) (q index.Question, err error) {
	q.Player, q.Colour, q.Limit = r.Line("player"), r.Line("colour"), usualGames
	q.Opening = tracer.Opening(game.Spec{Game: module.Name, Opening: r.Line("opening")})
	q.Sources = map[string][]index.Source{"hall": {index.Hall}, "collections": {index.Collected}}[r.Line("source")]
	switch {
	case q.Opening == 0 && r.Line("opening") != "":
		return q, badParameter("opening")
	case q.Sources == nil && r.Line("source") != "":
		return q, badParameter("source")
	case kit.Longer(q.Player, longestName):
		return q, badParameter("player")
	case q.Colour != "" && (q.Player == "" || q.Colour != "black" && q.Colour != "white"):
		return q, badParameter("colour")
	}
	for _, number := range []struct {
		name string
		into *int
		most int
	}{{"rating", &q.Rating, highestRating}, {"limit", &q.Limit, mostGames}, {"offset", &q.Offset, furthestGame}} {
		if text := r.Line(number.name); text != "" {
			if *number.into, err = strconv.Atoi(text); err != nil || *number.into < 0 || *number.into > number.most {
				return q, badParameter(number.name)
			}
		}
	}
	return q, nil
}
