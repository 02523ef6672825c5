package admin

import (
	"context"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// playerView is all that a moderator may know of one account.
type playerView struct {
	standing
	Path        string
	MaySanction bool
	Admin       bool // the viewer is one
	ResetLink   string
	Logins      loginsView
	Suspects    []moderation.Suspects
	Reports     []moderation.Report
	Deeds       []deed
}

// Days and Hours are the terms that the forms offer.
func (playerView) Days() []int  { return []int{1, 3, 7, 30, 365} }
func (playerView) Hours() []int { return []int{1, 6} }

func mountPlayer(s *kit.Site) {
	page := newPage[playerView](s, "players", "player")
	handle := func(pattern string, access kit.Access, do func(*kit.Request, users.Account) error) {
		s.Handle(pattern, access, func(r *kit.Request) error {
			account, err := users.ByNick(r.Context(), s.Store, r.PathValue("nick"))
			if err != nil {
				return err
			}
			return do(r, account)
		})
	}
	show := func(r *kit.Request, account users.Account, resetLink string) error {
		view, err := describePlayer(s.Store, r, account)
		if err != nil {
			return err
		}
		view.ResetLink = resetLink
		return page.render(r, view)
	}
	handle("GET /admin/players/{nick}", kit.Moderator, func(r *kit.Request, account users.Account) error { return show(r, account, "") })
	handle("POST /admin/players/{nick}/mute", kit.Moderator, sanction(s.Store, moderation.Mute))
	handle("POST /admin/players/{nick}/ban", kit.Moderator, sanction(s.Store, moderation.Ban))
	handle("POST /admin/players/{nick}/clear-profile", kit.Moderator, func(r *kit.Request, account users.Account) error {
		return finish(r, moderation.ClearProfile(r.Context(), s.Store, *r.Account, account.ID, r.Line("reason")), playerPath(account.Nick))
	})
	handle("POST /admin/players/{nick}/reset-link", kit.Admin, func(r *kit.Request, account users.Account) error {
		secret, err := moderation.GrantResetLink(r.Context(), s.Store, r.Account.ID, account.ID)
		if err != nil {
			return refusal(err)
		}
		r.W.Header().Set("Cache-Control", "no-store")
		return show(r, account, r.BaseURL()+"/reset/"+secret)
	})
}

func describePlayer(db *store.Store, r *kit.Request, account users.Account) (playerView, error) {
	ctx, latest := r.Context(), store.Span{Limit: 20}
	view := playerView{
		standing: standingOf(account), Path: playerPath(account.Nick), Admin: r.Has(kit.Admin),
		MaySanction: r.Account.Outranks(account) && account.Deleted.IsZero(),
	}
	logins, err := moderation.LoginsOf(ctx, db, account.ID)
	if err != nil {
		return view, err
	}
	view.Logins = loginsIn(db, logins)
	if view.Suspects, err = moderation.Farming(ctx, db, account.ID); err != nil {
		return view, err
	}
	if view.Reports, _, err = moderation.Reports(ctx, db, moderation.ReportsQuery{Accused: account.ID, Span: latest}); err != nil {
		return view, err
	}
	view.Deeds, _, err = auditLog(db, r, account.ID, latest)
	return view, err
}

func sanction(db *store.Store, apply func(context.Context, *store.Store, moderation.Sanction) error) func(*kit.Request, users.Account) error {
	return func(r *kit.Request, account users.Account) error {
		until, err := endOfTerm(r.Line("term"), time.Now())
		if err != nil {
			return err
		}
		err = apply(r.Context(), db, moderation.Sanction{By: *r.Account, Account: account.ID, Until: until, Reason: r.Line("reason")})
		return finish(r, err, playerPath(account.Nick))
	}
}

// endOfTerm reads "lift", "forever", or a number of hours (6h) or days (30d).
func endOfTerm(term string, now time.Time) (time.Time, error) {
	switch term {
	case "lift":
		return time.Time{}, nil
	case "forever":
		return users.Forever, nil
	case "":
		return time.Time{}, kit.ErrBadRequest
	}
	unit := map[byte]time.Duration{'h': time.Hour, 'd': 24 * time.Hour}[term[len(term)-1]]
	count, err := strconv.Atoi(term[:len(term)-1])
	if err != nil || unit == 0 || count < 1 || count > 10_000 {
		return time.Time{}, kit.ErrBadRequest
	}
	return now.Add(time.Duration(count) * unit), nil
}
