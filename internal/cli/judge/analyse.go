package judge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/games/five"
)

const usualMs, mostMs = 1000, 3_600_000

// Analyse is Serve with the engine's advice for an answer.
func Analyse(ctx context.Context, in io.Reader, out io.Writer) error {
	return serve(in, out, func(line []byte) any {
		q := question{Ms: new(usualMs)}
		if err := json.Unmarshal(line, &q); err != nil {
			return badRequest(err)
		}
		if q.Ms == nil || *q.Ms < 1 || *q.Ms > mostMs {
			return badRequest(fmt.Errorf(`"ms" must be from 1 to %d`, mostMs))
		}
		position, refused := q.position(line)
		if refused != nil {
			return refused
		}
		module, err := games.Find(string(q.Game))
		switch {
		case err != nil || module.Advise == nil:
			return badRequest(fmt.Errorf("the computer does not play %s", q.Game))
		case position.Outcome().End != "":
			return refusal{Error: "game-over", Reason: "the game is over"}
		}
		advice, err := module.Advise(ctx, position, game.Inquiry{Effort: game.Effort{Time: time.Duration(*q.Ms) * time.Millisecond}})
		if err != nil {
			return badRequest(err)
		}
		return advice
	})
}

func (q question) position(line []byte) (game.Position, *refusal) {
	if games.WithFiles(string(q.Game)) != nil {
		play, refused := q.follow(line)
		if refused != nil {
			return nil, refused
		}
		return play.Position, nil
	}
	g, err := q.start()
	if err == nil && q.Moves == nil && q.Black == nil && q.White == nil {
		err = errors.New(`give "moves", or "black" and "white"`)
	}
	if err != nil {
		return nil, new(badRequest(err))
	}
	return five.Position{Game: g}, playAll(g, q.Moves)
}
