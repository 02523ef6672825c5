package match

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
)

// generate asks for a move. A dispute about dead stones is settled by capturing them, which genmove need not do.
func (g GTP) generate(ctx context.Context, play *game.Play, colour string) (string, error) {
	if !slices.ContainsFunc(play.Steps, func(s game.Step) bool { return s.Action == game.Action(game.OpChoose, game.PlayOn) }) {
		return g.command(ctx, "genmove", colour)
	}
	reply, err := g.command(ctx, "kgs-genmove_cleanup", colour)
	if !errors.Is(err, errRefused) {
		return reply, err
	}
	if reply, err = g.command(ctx, "genmove", colour); reply == game.Pass && play.View().AllAlive {
		g.seen = append(g.seen, reply)
		return "", ErrBeyondProtocol // to pass now would leave every stone alive
	}
	return reply, err
}

// Dead asks which stones are dead, once play has stopped.
func (g GTP) Dead(ctx context.Context, play *game.Play) (stones []string, err error) {
	if err := g.catchUp(ctx, play); err != nil {
		return nil, err
	}
	// The list may take several lines, and an empty one ends it.
	var reply []string
	_, err = g.ask(ctx, "final_status_list dead\n", func(line string) bool {
		if reply != nil || gtpReply.MatchString(line) {
			reply = append(reply, line)
		}
		return reply != nil && line == "" || len(reply) > len(play.Moves)+len(play.View().Setup)+1
	})
	if err != nil {
		return nil, err
	}
	list, known := strings.CutPrefix(strings.ToLower(strings.Join(reply, " ")), "=")
	if !known {
		return nil, ErrBeyondProtocol
	}
	for vertex := range strings.FieldsSeq(list) {
		stones = append(stones, game.Goban.Meant(vertex))
	}
	return stones, nil
}
