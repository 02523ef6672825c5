package front

import (
	"context"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/ranking"
)

type top struct {
	Ladder string
	Lines  []ranking.Standing
}

// tops gives the head of each offered game's ladder that has anybody on it. The overall one, which
// has the imported ratings, follows while there is room beside them.
func (f *feature) tops(ctx context.Context) (tops []top, err error) {
	main := games.MainLadders(f.Hall().Offers)
	for _, ladder := range append(main, rating.Overall) {
		if ladder == rating.Overall && len(tops) > 1 {
			break
		}
		lines, _, err := ranking.Ladder(ctx, f.Store, ranking.Query{Ladder: ladder, Span: store.Span{Limit: listLength}})
		if err != nil {
			return nil, err
		}
		if len(lines) > 0 {
			tops = append(tops, top{ladder, lines})
		}
	}
	if len(tops) == 0 {
		tops = []top{{Ladder: main[0]}}
	}
	return tops, nil
}
