package admin

import (
	"slices"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
)

const heldPageSize = 20

type hold struct {
	played.Hold
	Rows    []game
	MayRule bool
}

// mayRuleOn keeps moderators from their own games, as annulling does.
func mayRuleOn(r *kit.Request, players [2]int64) bool {
	return r.Has(kit.Admin) || !slices.Contains(players[:], r.Account.ID)
}

func mountHeld(s *kit.Site) {
	page := newPage[list[hold]](s, "held", "held")
	s.Handle("GET /admin/held", kit.Moderator, func(r *kit.Request) error {
		view, err := paged(r, heldPageSize, func(span store.Span) ([]hold, int, error) {
			stored, total, err := played.Holds(r.Context(), s.Store, span)
			holds := make([]hold, len(stored))
			for i, h := range stored {
				holds[i] = hold{Hold: h, MayRule: mayRuleOn(r, h.Players)}
				for _, g := range h.Games {
					holds[i].Rows = append(holds[i].Rows, game{g})
				}
			}
			return holds, total, err
		})
		if err != nil {
			return err
		}
		return page.render(r, view)
	})
	s.Handle("POST /admin/held", kit.Moderator, func(r *kit.Request) (err error) {
		ruling := played.HoldRuling{By: r.Account.ID, Release: r.Line("do") == "release", Reason: r.Line("reason")}
		for name, number := range map[string]*int64{"one": &ruling.Players[0], "other": &ruling.Players[1], "last": &ruling.Last} {
			if *number, err = strconv.ParseInt(r.Line(name), 10, 64); err != nil {
				return kit.ErrBadRequest
			}
		}
		switch {
		case !ruling.Release && r.Line("do") != "annul":
			return kit.ErrBadRequest
		case !mayRuleOn(r, ruling.Players):
			return refusal(moderation.ErrOutranked)
		}
		_, err = played.RuleOnHold(r.Context(), s.Store, ruling)
		return finish(r, err, "/admin/held")
	})
}
