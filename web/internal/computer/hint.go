package computer

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	hintNodes     = 400_000
	mostHintMoves = 1000
)

// position is a board to give a hint on: moves, perhaps after stones set up.
type position struct {
	Game         rules.Variant
	Size         int
	Black, White []string
	Next         string
	Moves        []string
}

func (p position) play() (*rules.Game, error) {
	setup := rules.Setup{Variant: p.Game, Size: p.Size}
	if p.Next == "white" {
		setup.Next = rules.White
	}
	var errBlack, errWhite error
	setup.Black, errBlack = parsePoints(p.Black)
	setup.White, errWhite = parsePoints(p.White)
	g, err := rules.NewFrom(setup)
	if err = errors.Join(errBlack, errWhite, err); err != nil {
		return nil, err
	}
	for _, move := range p.Moves {
		action, err := rules.ParseAction(move, g.Size())
		if err == nil && action.Kind == rules.Pass && p.Game != rules.Pente && !g.Outcome().Over {
			g, err = skipTurn(g)
		} else if err == nil {
			err = g.Apply(action)
		}
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}

// skipTurn gives the move to the other side, as the analysis board may in any game without captures.
func skipTurn(g *rules.Game) (*rules.Game, error) {
	stones := map[rules.Colour][]rules.Point{}
	for i := range g.Size() * g.Size() {
		p := rules.Point{X: i % g.Size(), Y: i / g.Size()}
		if colour := g.At(p); colour != rules.None {
			stones[colour] = append(stones[colour], p)
		}
	}
	return rules.NewFrom(rules.Setup{
		Variant: g.Variant(), Size: g.Size(), Black: stones[rules.Black], White: stones[rules.White], Next: g.Prompt().Colour.Other(),
	})
}

func parsePoints(names []string) (points []rules.Point, err error) {
	points = make([]rules.Point, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		points[i], err = rules.ParsePoint(names[i], rules.MaxSize)
	}
	return points, err
}

func (f *feature) hint(r *kit.Request) error {
	var asked position
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if len(asked.Moves) > mostHintMoves {
		return kit.ErrTooLarge
	}
	g, err := asked.play()
	switch broken, illegal := errors.AsType[*rules.Error](err); {
	case illegal:
		return kit.Refuse(http.StatusBadRequest, broken.Code)
	case g.Size() > board.MaxSize:
		return kit.Refuse(http.StatusBadRequest, rules.CodeBadSize)
	case g.Outcome().Over:
		return kit.Refuse(http.StatusBadRequest, rules.CodeGameOver)
	}
	if err := f.refuseIfPlaying(r); err != nil {
		return err
	}
	if err := f.hints.Take(r.AddrKey()); err != nil {
		return err
	}
	advice, err := f.pool.Advise(r.Context(), g, hintNodes)
	if err != nil {
		return kit.QueueError(err)
	}
	return r.JSON(http.StatusOK, advice)
}
