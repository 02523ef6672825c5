package explorer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	index "github.com/herna-hall/herna/store/explorer"
)

// Results counts games by who won. One whose result is not known is in Total alone.
type Results struct {
	Total  int `json:"total"`
	Black  int `json:"black"`
	Draw   int `json:"draw"`
	White  int `json:"white"`
	Rating int `json:"rating,omitempty"`
}

// Answer is what the API gives.
type Answer struct {
	Results
	Moves    []Continuation `json:"moves"`
	Games    []Listed       `json:"games"`
	Layout   game.Layout    `json:"layout,omitempty"`
	Openings []string       `json:"openings"` // by which the game can be filtered
	Indexing bool           `json:"indexing,omitempty"`
}

// Continuation is a move, on the board as the asker has it.
type Continuation struct {
	At   string   `json:"at"`
	Same []string `json:"same,omitempty"` // symmetrical to At, and counted with it
	Results
}

// Listed is a game that reaches the position.
type Listed struct {
	URL        string `json:"url"`
	Code       string `json:"code,omitempty"`
	Collection string `json:"collection,omitempty"`
	Black      string `json:"black"`
	White      string `json:"white"`
	Result     string `json:"result,omitempty"`
	Opening    string `json:"opening,omitempty"`
	Rating     int    `json:"rating,omitempty"`
	Date       string `json:"date,omitempty"`
	Event      string `json:"event,omitempty"`
	Next       string `json:"next,omitempty"`
}

// Line is a position that is asked about.
type Line struct {
	*game.Play
	board board
}

// Follow plays moves from a game's start. Its error is a game.BadSetting or a game.Illegal.
func Follow(spec game.Spec, moves []string) (*Line, error) {
	start, err := begin(spec)
	if err != nil {
		return nil, err
	}
	line := &Line{game.Begin(start.position), start.board}
	if _, err := line.Follow(moves...); err != nil {
		return nil, err
	}
	for _, stones := range line.Stones {
		line.board.play(stones)
	}
	return line, nil
}

// Ask looks the position up, with the question's filters.
func (l *Line) Ask(ctx context.Context, x index.Index, q index.Question) (Answer, error) {
	q.Key = l.board.key()
	found, err := x.Find(ctx, q)
	if err != nil {
		return Answer{}, err
	}
	answer := Answer{Results: resultsOf(found.Tally), Moves: []Continuation{}, Games: []Listed{}, Layout: l.View().Layout, Indexing: found.Behind}
	next, _ := l.OnClock()
	prompt := l.Prompt(next)
	for move, tally := range found.Moves {
		// What came before a position may bar a point in this line alone, as a ko does.
		open := slices.DeleteFunc(l.spell(move, answer.Layout), func(at string) bool { return prompt == nil || slices.Contains(prompt.Closed, at) })
		if len(open) > 0 {
			answer.Moves = append(answer.Moves, Continuation{At: open[0], Same: open[1:], Results: resultsOf(tally)})
		}
	}
	slices.SortFunc(answer.Moves, func(a, b Continuation) int { return cmp.Or(b.Total-a.Total, cmp.Compare(a.At, b.At)) })
	for _, g := range found.Games {
		listed := Listed{
			URL: "/games/" + g.Code, Code: g.Code, Collection: g.Collection, Black: g.Black, White: g.White,
			Result: g.Result, Opening: g.Opening, Rating: g.Rating, Date: g.Date, Event: g.Event,
		}
		if g.Source == index.Collected {
			listed.URL = fmt.Sprintf("/explorer/games/%d?at=%d", g.ID, len(l.Moves))
		}
		if g.Next != index.NoMove {
			listed.Next = l.spell(g.Next, answer.Layout)[0]
		}
		answer.Games = append(answer.Games, listed)
	}
	return answer, nil
}

// spell names the moves of a number. The first is the one that books print: h9 or i9 after h8, and f5 on squares.
func (l *Line) spell(canonical index.Move, layout game.Layout) (names []string) {
	moves := l.board.meant(canonical)
	slices.SortFunc(moves, func(a, b index.Move) int {
		p, q := pointOf(a), pointOf(b)
		if layout == game.Squares {
			return cmp.Or(q.x+q.y-p.x-p.y, q.x-p.x)
		}
		return cmp.Or(q.x+q.y-p.x-p.y, q.y-p.y)
	})
	for _, move := range moves {
		names = append(names, nameOf(move))
	}
	return names
}

func resultsOf(t index.Tally) Results { return Results{t.Total, t.Black, t.Draw, t.White, t.Rating()} }
