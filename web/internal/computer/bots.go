package computer

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

const botsPath = "/account/bots"

var botRefusals = map[error]error{
	users.ErrBadNick:   kit.Refuse(http.StatusBadRequest, "bad-nick"),
	users.ErrNickTaken: kit.Refuse(http.StatusConflict, "nick-taken"),
	bots.ErrTooMany:    kit.Refuse(http.StatusConflict, "too-many-bots"),
}

// identifyBot admits a request by its API key.
func (f *feature) identifyBot(r *kit.Request, key string) error {
	session, err := bots.Session(r.Context(), f.Store, key)
	if errors.Is(err, store.ErrNotFound) {
		return f.refuseKey(r, key)
	}
	if err == nil {
		r.Account, r.Session = &session.Account, session.ID
	}
	return err
}

func (f *feature) refuseKey(r *kit.Request, key string) error {
	banned, err := bots.BannedBehind(r.Context(), f.Store, key)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return kit.Refuse(http.StatusUnauthorized, "bad-key")
	case err != nil:
		return err
	}
	return kit.Banned(banned)
}

type botsView struct {
	Bots []bots.Bot
	Most int
	// Key was just issued to the bot KeyOf, and is never shown again.
	Key   string
	KeyOf int64
	Hall  string // its address, for herna bot

	Nick, Problem string
}

func (f *feature) showBots(r *kit.Request) error { return f.renderBots(r, botsView{}) }

func (f *feature) renderBots(r *kit.Request, view botsView) (err error) {
	if view.Bots, err = bots.OwnedBy(r.Context(), f.Store, r.Account.ID); err != nil {
		return err
	}
	view.Most, view.Hall = bots.MaxOwned, r.BaseURL()
	r.W.Header().Set("Cache-Control", "no-store")
	return f.botsPage.Render(r, kit.Head{Title: r.T("bots.title"), Width: kit.Medium}, view)
}

func (f *feature) createBot(r *kit.Request) error {
	view := botsView{Nick: r.Line("nick")}
	err := f.newBots.Take(r.AccountKey())
	if err == nil {
		var bot users.Account
		if bot, err = bots.Create(r.Context(), f.Store, r.Account.ID, view.Nick); err == nil {
			return f.issueKey(r, bot.ID)
		}
		f.newBots.Refund(r.AccountKey())
	}
	for cause, refusal := range botRefusals {
		if errors.Is(err, cause) {
			err = refusal
		}
	}
	if view.Problem, err = r.Explain(err); err != nil {
		return err
	}
	return f.renderBots(r, view)
}

func (f *feature) issueKey(r *kit.Request, bot int64) error {
	key, err := bots.IssueKey(r.Context(), f.Store, r.Account.ID, bot)
	if err != nil {
		return err
	}
	return f.renderBots(r, botsView{Key: key, KeyOf: bot})
}

func (f *feature) changeBot(r *kit.Request) error {
	bot, err := r.PathID("id")
	if err != nil {
		return err
	}
	switch r.PathValue("deed") {
	case "key":
		return f.issueKey(r, bot)
	case "revoke":
		err = bots.RevokeKey(r.Context(), f.Store, r.Account.ID, bot)
	case "delete":
		err = bots.Delete(r.Context(), f.Store, r.Account.ID, bot)
	default:
		err = kit.ErrNotFound
	}
	if err != nil {
		return err
	}
	return r.Redirect(botsPath)
}
