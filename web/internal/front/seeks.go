package front

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	shownSeeks   = 3  // on the front page, of the live ones and of those by days
	keptSeeks    = 20 // of each, from which a viewer's are picked
	seeksPerPage = 30
)

type seekList struct {
	Rows   []challenges.Challenge
	More   bool // by days
	Member bool // the viewer is one
}

type seeksView struct {
	seekList
	Pager *kit.Pager
}

func standingSeeks(ctx context.Context, s *store.Store) ([]challenges.Challenge, error) {
	live, err := challenges.Seeks(ctx, s, challenges.Query{Span: store.Span{Limit: keptSeeks}})
	if err != nil {
		return nil, err
	}
	byDays, err := challenges.Seeks(ctx, s, challenges.Query{ByDays: true, Span: store.Span{Limit: keptSeeks}})
	return slices.Concat(live, byDays), err
}

func (f *feature) seeksFor(r *kit.Request, standing []challenges.Challenge) (list seekList, err error) {
	if list.Member = r.Has(kit.Member); r.Account != nil {
		standing, err = challenges.OpenTo(r.Context(), f.Store, r.Account.ID, standing)
	}
	counts := map[bool]int{}
	for _, c := range standing {
		if counts[c.ByDays()]++; counts[c.ByDays()] <= shownSeeks {
			list.Rows = append(list.Rows, c)
		}
	}
	list.More = counts[true] > shownSeeks
	return list, err
}

func (f *feature) showSeeks(r *kit.Request) error {
	pager := r.Pager(seeksPerPage)
	query := challenges.Query{ByDays: true, Span: pager.Ahead()}
	if r.Account != nil {
		query.Viewer = r.Account.ID
	}
	seeks, err := challenges.Seeks(r.Context(), f.Store, query)
	if err != nil {
		return err
	}
	v := seeksView{seekList{Rows: kit.Trim(pager, seeks), Member: r.Has(kit.Member)}, pager}
	return f.seeksPage.Render(r, kit.Head{Title: r.T("room.seeks"), Styles: []string{"site"}, Width: kit.Medium}, v)
}
