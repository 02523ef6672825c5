package players

import (
	"slices"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	recentGames   = 5
	shownContacts = 40
)

type overview struct {
	Header    header
	Main      []string // one ladder a game
	More      []string // the rest
	Standings map[string]ranking.Standing
	Graphed   string // the ladder of Graph
	Graph     *graph // nil before the first game
	Career    played.Career
	Recent    []playedGame
	Contacts  []users.Account
	Others    int          // contacts beyond those shown
	Versus    played.Tally // the viewer's score against the player
	Viewer    string
}

// ratingCell is a player's line of one ladder.
type ratingCell struct {
	ranking.Standing
	Name    string
	Graphed bool
}

// Cells gives the player's lines of some ladders.
func (v overview) Cells(ladders []string) (cells []ratingCell) {
	for _, ladder := range ladders {
		cells = append(cells, ratingCell{v.Standings[ladder], ladder, ladder == v.Graphed})
	}
	return cells
}

// AmongMore tells whether the graph is of one of the rest.
func (v overview) AmongMore() bool { return slices.Contains(v.More, v.Graphed) }

// Tallies are the columns of the table of results.
func (v overview) Tallies() []played.Tally {
	return []played.Tally{v.Career.All, v.Career.Month, v.Career.Events}
}

func (f *feature) showOverview(r *kit.Request) (err error) {
	v := overview{Main: games.MainLadders(f.Hall().Offers)}
	if v.Header, err = f.header(r, "overview"); err != nil {
		return err
	}
	ctx, id := r.Context(), v.Header.ID
	if err := f.addRatings(r, &v); err != nil {
		return err
	}
	if v.Career, err = played.CareerOf(ctx, f.Store, id); err != nil {
		return err
	}
	if v.Recent, _, err = f.games(r, played.HistoryQuery{Account: id}, store.Span{Limit: recentGames}); err != nil {
		return err
	}
	if err := f.addContacts(r, &v); err != nil {
		return err
	}
	if v.Header.CanRelate {
		v.Viewer = r.Account.Nick
		if v.Versus, err = played.HeadToHead(ctx, f.Store, r.Account.ID, id); err != nil {
			return err
		}
	}
	return f.overviewPage.Render(r, head(v.Header.Nick), v)
}

func (f *feature) addContacts(r *kit.Request, v *overview) error {
	if v.Header.Hidden() {
		return nil
	}
	contacts, err := social.Contacts(r.Context(), f.Store, v.Header.ID)
	contacts = slices.DeleteFunc(contacts, func(contact users.Account) bool { return contact.Child })
	v.Contacts = contacts[:min(len(contacts), shownContacts)]
	v.Others = len(contacts) - len(v.Contacts)
	return err
}

func (f *feature) addRatings(r *kit.Request, v *overview) (err error) {
	if v.Standings, err = ranking.Standings(r.Context(), f.Store, v.Header.ID); err != nil {
		return err
	}
	v.More = slices.DeleteFunc(games.Ladders(), func(ladder string) bool {
		return slices.Contains(v.Main, ladder) || !slices.Contains(rating.Shared(), ladder) && v.Standings[ladder].Played() == 0
	})
	mostPlayed := slices.SortedStableFunc(slices.Values(v.Main), func(a, b string) int { return v.Standings[b].Played() - v.Standings[a].Played() })
	choices := slices.Concat([]string{r.Line("ladder")}, mostPlayed, v.More)
	first := slices.IndexFunc(choices, func(ladder string) bool { return v.Standings[ladder].Rating != 0 })
	if first < 0 {
		return nil
	}
	v.Graphed = choices[first]
	points, err := ranking.History(r.Context(), f.Store, v.Header.ID, v.Graphed)
	v.Graph = plot(points)
	return err
}
