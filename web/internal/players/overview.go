package players

import (
	"cmp"
	"slices"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	recentGames   = 5
	shownContacts = 40
)

type overview struct {
	Header    header
	Ladders   []string
	Standings map[string]store.Standing
	Graphed   string // the ladder of Graph
	Graph     *graph // nil before the first game
	Career    store.Career
	Recent    []playedGame
	Contacts  []store.Account
	Others    int         // contacts beyond those shown
	Versus    store.Tally // the viewer's score against the player
	Viewer    string
}

// Tallies are the columns of the table of results.
func (v overview) Tallies() []store.Tally {
	return []store.Tally{v.Career.All, v.Career.Month, v.Career.Events}
}

func (f *feature) showOverview(r *kit.Request) (err error) {
	v := overview{Ladders: games.Ladders()}
	if v.Header, err = f.header(r, "overview"); err != nil {
		return err
	}
	ctx, id := r.Context(), v.Header.ID
	if err := f.addRatings(r, &v); err != nil {
		return err
	}
	if v.Career, err = f.Store.Career(ctx, id); err != nil {
		return err
	}
	if v.Recent, _, err = f.games(r, store.HistoryQuery{Account: id}, store.Span{Limit: recentGames}); err != nil {
		return err
	}
	if err := f.addContacts(r, &v); err != nil {
		return err
	}
	if v.Header.CanRelate {
		v.Viewer = r.Account.Nick
		if v.Versus, err = f.Store.HeadToHead(ctx, r.Account.ID, id); err != nil {
			return err
		}
	}
	return f.overviewPage.Render(r, head(v.Header.Nick), v)
}

func (f *feature) addContacts(r *kit.Request, v *overview) error {
	if v.Header.Hidden() {
		return nil
	}
	contacts, err := f.Store.Contacts(r.Context(), v.Header.ID)
	contacts = slices.DeleteFunc(contacts, func(contact store.Account) bool { return contact.Child })
	v.Contacts = contacts[:min(len(contacts), shownContacts)]
	v.Others = len(contacts) - len(v.Contacts)
	return err
}

func (f *feature) addRatings(r *kit.Request, v *overview) (err error) {
	if v.Standings, err = f.Store.Standings(r.Context(), v.Header.ID); err != nil {
		return err
	}
	choices := append([]string{cmp.Or(r.Line("ladder"), rating.Overall)}, v.Ladders...)
	first := slices.IndexFunc(choices, func(ladder string) bool { return v.Standings[ladder].Played() > 0 })
	if first < 0 {
		return nil
	}
	v.Graphed = choices[first]
	points, err := f.Store.RatingHistory(r.Context(), v.Header.ID, v.Graphed)
	v.Graph = plot(points)
	return err
}
