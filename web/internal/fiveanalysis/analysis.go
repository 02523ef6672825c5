package fiveanalysis

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/web/internal/kit"
)

type analysisView struct {
	Sizes  string         // JSON: each game with the size of its board, and its opening rules
	Others []*game.Module // whose boards are elsewhere
}

func (p *pages) showAnalysis(r *kit.Request) error {
	var sizes [][]any
	for _, variant := range rules.Variants() {
		sizes = append(sizes, []any{variant, variant.Size(), variant.Openings()})
	}
	data, err := json.Marshal(sizes)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(games.Among(p.Hall().Offers), func(m *game.Module) bool { return m.Analysis == "" || m.Analysis == five.Analysis })
	return p.analysis.Render(r, kit.Head{
		Title: r.T("nav.analysis"), Description: r.T("analysis.description"),
		Script: "analysis", Styles: []string{"study", "analysis", "explorer"},
		Messages: []string{"analysis", "study", "board", "game", "colour", "result", "end", "http", "computer", "kept", "explorer", "opening", "replay"},
	}, analysisView{string(data), others})
}

type lineQuestion struct {
	start
	Moves []string `json:"moves"`
	Point string   `json:"point"` // to explain
}

// lineAnswer rules on every position of a line at once, so that stepping through it asks nothing more.
type lineAnswer struct {
	Positions []position   `json:"positions"` // the start, then one after each legal move
	Opening   string       `json:"opening,omitempty"`
	Ending    *game.Ending `json:"ending,omitempty"`  // of the last position
	Illegal   string       `json:"illegal,omitempty"` // why the next move was refused, in words
}

type position struct {
	Taken     []string `json:"taken,omitempty"`
	Forbidden []string `json:"forbidden,omitempty"`
	Turn      *turn    `json:"turn,omitempty"`
}

// walk plays the line that a request names, and shows each legal position to visit.
// If a move is illegal, it also gives the reason in words.
func (p *pages) walk(r *kit.Request, q *lineQuestion, visit func(*rules.Game)) (last *rules.Game, illegal string, err error) {
	if err := p.rulings.Take(r.AddrKey()); err != nil {
		return nil, "", err
	}
	if err := r.ReadJSON(q); err != nil {
		return nil, "", err
	}
	if len(q.Moves) > record.MaxDepth {
		return nil, "", kit.ErrTooLarge
	}
	g, err := q.begin()
	if err != nil {
		return nil, "", kit.ErrBadRequest
	}
	visit(g)
	number := 1
	for _, move := range q.Moves {
		op, value := game.Operation(move)
		g, err = playFreely(g, move)
		if refusal, ok := errors.AsType[*rules.Error](err); ok {
			return g, describe(r, &record.Problem{Move: number, Code: refusal.Code, Value: value}), nil
		}
		if op == game.OpMove || op == game.OpPick {
			number++
		}
		visit(g)
	}
	return g, "", nil
}

func (p *pages) ruleOnLine(r *kit.Request) error {
	var answer lineAnswer
	last, illegal, err := p.walk(r, &lineQuestion{}, func(g *rules.Game) {
		answer.Positions = append(answer.Positions, position{
			Taken:     five.Names(g.Taken(len(g.Moves()) - 1)),
			Forbidden: five.Names(g.Forbidden()),
			Turn:      turnOf(r, g),
		})
		if answer.Opening == "" {
			answer.Opening = g.OpeningName()
		}
	})
	if err != nil {
		return err
	}
	answer.Ending, answer.Illegal = game.EndingOf(five.Position{Game: last}), illegal
	return r.JSON(http.StatusOK, answer)
}

func (p *pages) explain(r *kit.Request) error {
	var q lineQuestion
	g, illegal, err := p.walk(r, &q, func(*rules.Game) {})
	if err != nil {
		return err
	}
	point, err := rules.ParsePoint(q.Point, g.Size())
	if err != nil || illegal != "" {
		return kit.ErrBadRequest
	}
	explanation, err := g.Explain(point)
	if err != nil {
		return kit.ErrBadRequest
	}
	return r.JSON(http.StatusOK, five.Why(r.Locale, explanation))
}
