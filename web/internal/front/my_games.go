package front

import (
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
)

const gamesPerPage = 30

var companies = []played.Company{played.RatedGames, played.FriendlyGames, played.ProgramGames}

type gamesView struct {
	Running, Finished []ownGame
	Company           played.Company
	Companies         []played.Company
	Pager             *kit.Pager
}

// ownGame is a game as one of its players sees it.
type ownGame struct {
	played.Game
	Opponent string
	Link     string
	Outcome  played.Outcome // once it is over

	// Of a running game by days.
	MyTurn   bool
	Deadline time.Time
}

func seenBy(account int64, g played.Game) ownGame {
	player := slices.Index(g.Players[:], account)
	own := ownGame{Game: g, Opponent: g.Nicks[1-player]}
	switch {
	case !g.Ended.IsZero():
		own.Link = "/games/" + g.Code
		own.Outcome = [...]played.Outcome{rating.Loss: played.Lost, rating.Draw: played.Drawn, rating.Win: played.Won}[g.Score(player)]
	case g.ByDays():
		own.Link = "/play?" + url.Values{"room": {g.Room}, "visit": {g.Code}}.Encode()
	default:
		own.Link = "/play?" + url.Values{"room": {g.Room}, "table": {strconv.Itoa(g.Table)}}.Encode()
	}
	return own
}

// runningGames gives the live games first, then those by days, the most urgent first.
func (f *feature) runningGames(r *kit.Request) (running []ownGame, err error) {
	me := r.Account.ID
	live, err := played.RunningOf(r.Context(), f.Store, me)
	if err != nil {
		return nil, err
	}
	for _, g := range live {
		running = append(running, seenBy(me, g))
	}
	byDays, err := correspondence.List(r.Context(), f.Store, me)
	for _, g := range byDays {
		own := seenBy(me, g.Game)
		own.MyTurn, own.Deadline = g.Turn == me, g.Deadline
		running = append(running, own)
	}
	return running, err
}

func (f *feature) showMyGames(r *kit.Request) (err error) {
	v := gamesView{Company: played.Company(r.Line("kind")), Companies: companies, Pager: r.Pager(gamesPerPage)}
	if v.Company != "" && !slices.Contains(companies, v.Company) {
		return kit.ErrBadRequest
	}
	if v.Pager.Page == 1 {
		if v.Running, err = f.runningGames(r); err != nil {
			return err
		}
	}
	finished, err := played.Own(r.Context(), f.Store, r.Account.ID, v.Company, v.Pager.Ahead())
	if err != nil {
		return err
	}
	for _, g := range kit.Trim(v.Pager, finished) {
		v.Finished = append(v.Finished, seenBy(r.Account.ID, g))
	}
	return f.gamesPage.Render(r, kit.Head{Title: r.T("mine.title"), Styles: []string{"site"}, Width: kit.Medium}, v)
}
