package admin

import (
	"net/netip"
	"net/url"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// standing is an account with the sanctions that are in force.
type standing struct {
	users.Account
	Ban, Mute term
}

// term is how long a sanction lasts; the zero term is none.
type term struct {
	Until   time.Time
	ForGood bool
}

func termOf(until time.Time) term {
	if !until.After(time.Now()) {
		return term{}
	}
	return term{until, !until.Before(users.Forever)}
}

func standingOf(account users.Account) standing {
	return standing{account, termOf(account.BannedUntil), termOf(account.MutedUntil)}
}

func playerPath(nick string) string { return "/admin/players/" + url.PathEscape(nick) }

type playersView struct {
	Search    string
	ByAddress bool
	Accounts  list[standing]
	Logins    loginsView
}

type loginsView struct {
	Rows     []moderation.Login
	KeptDays int
}

func loginsIn(db *store.Store, rows []moderation.Login) loginsView {
	return loginsView{rows, int(db.KeepsLogins().Hours() / 24)}
}

// mountPlayers serves the search by nickname or address. Without one it lists the banned and muted.
func mountPlayers(s *kit.Site) {
	page := newPage[playersView](s, "players", "players")
	s.Handle("GET /admin/players", kit.Moderator, func(r *kit.Request) (err error) {
		view := playersView{Search: r.Line("q")}
		if address, err := netip.ParseAddr(view.Search); err == nil {
			logins, err := moderation.LoginsFrom(r.Context(), s.Store, address.Unmap().String())
			if err != nil {
				return err
			}
			view.ByAddress, view.Logins = true, loginsIn(s.Store, logins)
			return page.render(r, view)
		}
		view.Accounts, err = paged(r, pageSize, func(span store.Span) (rows []standing, total int, err error) {
			var accounts []users.Account
			if view.Search == "" {
				accounts, total, err = moderation.Sanctioned(r.Context(), s.Store, span)
			} else {
				accounts, total, err = users.Search(r.Context(), s.Store, view.Search, span)
			}
			for _, account := range accounts {
				rows = append(rows, standingOf(account))
			}
			return rows, total, err
		})
		if err != nil {
			return err
		}
		return page.render(r, view)
	})
}
