package members

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
)

var errNoSuchGame = errors.New("the hall offers no such game")

// laddersFor gives the ladders of the game whose ratings a file has. Unless one is named, that is
// the hall's only game; a hall with several puts them on the overall ladder alone.
func laddersFor(ctx context.Context, s *store.Store, game string) ([]string, error) {
	hall, err := identity.Read(ctx, s.Reader)
	if err != nil {
		return nil, err
	}
	offered := games.MainLadders(hall.Offers)
	if game == "" && len(offered) == 1 {
		game = offered[0]
	}
	if game == "" {
		return []string{rating.Overall}, nil
	}
	for _, module := range games.Among(hall.Offers) {
		if class := games.ClassOf(module.Info); class.Ladder == game {
			return slices.Compact([]string{class.Main(false), game}), nil
		}
	}
	return nil, fmt.Errorf("%w as %q; choose from %s", errNoSuchGame, game, strings.Join(offered, ", "))
}
