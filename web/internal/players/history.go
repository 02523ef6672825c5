package players

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/records"
)

var outcomes = []played.Outcome{played.Won, played.Drawn, played.Lost, played.Unfinished}

// extensions are those of the formats that hold many games in one stream.
var extensions = map[string]string{"sgf": ".sgf", "text": ".txt", "plain": ".txt"}

type history struct {
	Header   header
	Filter   played.HistoryQuery
	Opponent string
	Outcomes []played.Outcome
	Modules  []*game.Module
	Games    []playedGame
	Total    int
	Pager    *kit.Pager
	Problem  string
}

// Offers tells whether a format suits any of the games that the filter lets through.
func (v history) Offers(format string) bool {
	return slices.ContainsFunc(v.Modules, func(m *game.Module) bool {
		return (v.Filter.Variant == "" || v.Filter.Variant == m.Name) && m.Format(format) != nil
	})
}

type playedGame struct {
	played.HistoryGame
	Colour string // the opponent's
	Length time.Duration
}

// Change is the points won or lost, with their sign.
func (g playedGame) Change() string {
	if g.Points < 0 {
		return fmt.Sprint("−", -g.Points)
	}
	return fmt.Sprint("+", g.Points)
}

func (f *feature) games(r *kit.Request, query played.HistoryQuery, span store.Span) ([]playedGame, int, error) {
	stored, total, err := played.History(r.Context(), f.Store, query, span)
	played := make([]playedGame, len(stored))
	for i, g := range stored {
		played[i] = playedGame{g, "black", g.Ended.Sub(g.Started)}
		if g.Players[g.Black] == query.Account {
			played[i].Colour = "white"
		}
	}
	return played, total, err
}

func (f *feature) filter(r *kit.Request, account int64) (played.HistoryQuery, error) {
	query := played.HistoryQuery{Account: account, Outcome: played.Outcome(r.Line("result")), Variant: r.Line("game")}
	_, unknown := games.Find(query.Variant)
	if query.Outcome != "" && !slices.Contains(outcomes, query.Outcome) || query.Variant != "" && unknown != nil {
		return query, kit.ErrBadRequest
	}
	if r.Line("opponent") == "" {
		return query, nil
	}
	opponent, err := users.ByNick(r.Context(), f.Store, r.Line("opponent"))
	if errors.Is(err, store.ErrNotFound) {
		err = kit.Refuse(http.StatusNotFound, "no-such-player")
	}
	query.Opponent = opponent.ID
	return query, err
}

func (f *feature) showHistory(r *kit.Request) (err error) {
	v := history{Opponent: r.Line("opponent"), Outcomes: outcomes, Modules: games.All, Pager: r.Pager(rowsPerPage)}
	if v.Header, err = f.header(r, "games"); err != nil {
		return err
	}
	if v.Filter, err = f.filter(r, v.Header.ID); err == nil {
		v.Games, v.Total, err = f.games(r, v.Filter, v.Pager.Span())
	} else {
		v.Problem, err = r.Explain(err)
	}
	if err != nil {
		return err
	}
	v.Pager.Total(v.Total)
	return f.historyPage.Render(r, head(v.Header.Nick+": "+r.T("player.games")), v)
}

func (f *feature) downloadHistory(r *kit.Request) error {
	format := r.Line("format")
	if extensions[format] == "" {
		return kit.ErrBadRequest
	}
	account, err := users.ByNick(r.Context(), f.Store, r.PathValue("nick"))
	if err != nil {
		return err
	}
	query, err := f.filter(r, account.ID)
	if err != nil {
		return err
	}
	if err := f.downloads.Take(r.AddrKey()); err != nil {
		return err
	}
	r.Download(account.Nick+extensions[format], "text/plain; charset=utf-8")
	file := bufio.NewWriterSize(r.W, 32<<10)
	err = played.EachRated(r.Context(), f.Store, query, func(listed played.Game) error {
		whole, err := played.FindFinished(r.Context(), f.Store, listed.Code) // with its opening's decisions and its times
		if err != nil {
			return err
		}
		return records.Collection{To: file, Format: format, BaseURL: r.BaseURL(), Zone: f.Zone}.Add(whole)
	})
	if err != nil {
		return err
	}
	return file.Flush()
}
