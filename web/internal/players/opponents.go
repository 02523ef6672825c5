package players

import (
	"slices"

	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/presence"
	"github.com/herna-hall/herna/web/internal/kit"
)

// sorts are the columns of the table, as the store names them.
var sorts = []string{"nick", "rating", "seen", "games", "score"}

type opponents struct {
	Header    header
	Columns   []column
	Opponents []opponent
	Pager     *kit.Pager
}

type opponent struct {
	played.Opponent
	Room string // empty if offline
}

type column struct {
	Name  string
	Link  string // sorts by it, or reverses its order
	Order string // for aria-sort; empty unless the table is sorted by it
}

func (f *feature) showOpponents(r *kit.Request) (err error) {
	v := opponents{Pager: r.Pager(rowsPerPage)}
	if v.Header, err = f.header(r, "opponents"); err != nil {
		return err
	}
	query := played.OpponentsQuery{Account: v.Header.ID, Sort: r.Line("sort"), Reverse: r.Form.Has("reverse"), Span: v.Pager.Span()}
	if !slices.Contains(sorts, query.Sort) {
		query.Sort = "games"
	}
	met, total, err := played.Opponents(r.Context(), f.Store, query)
	if err != nil {
		return err
	}
	var ids []int64
	for _, each := range met {
		if !each.Seen.IsZero() { // which it is for a child
			ids = append(ids, each.Account)
		}
	}
	rooms, err := presence.Online(r.Context(), f.Store, ids)
	if err != nil {
		return err
	}
	for _, each := range met {
		v.Opponents = append(v.Opponents, opponent{each, rooms[each.Account]})
	}
	v.Columns = columns(query)
	v.Pager.Total(total)
	return f.opponentsPage.Render(r, head(v.Header.Nick+": "+r.T("player.opponents")), v)
}

func columns(query played.OpponentsQuery) []column {
	all := make([]column, len(sorts))
	for i, name := range sorts {
		all[i] = column{Name: name, Link: "?sort=" + name}
		if name != query.Sort {
			continue
		}
		all[i].Order = "descending"
		if (name == "nick") != query.Reverse {
			all[i].Order = "ascending"
		}
		if !query.Reverse {
			all[i].Link += "&reverse"
		}
	}
	return all
}
