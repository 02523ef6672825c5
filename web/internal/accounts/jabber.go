package accounts

import (
	"errors"
	"html/template"
	"net/url"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
	"github.com/herna-hall/herna/web/internal/kit"
)

const jabberPath = "/account/jabber"

// jabberFeature is the page on which a member links a Jabber address.
type jabberFeature struct {
	*feature
	page *kit.Page[jabberView]
}

type jabberView struct {
	Gateway gateway.State
	Nick    string
	Linked  string // the member's address
	Code    string // only just after it was made
	Problem string
}

// Minutes is how long the code works.
func (jabberView) Minutes() int { return int(gateway.CodeLife / time.Minute) }

// CodeURI opens a Jabber client with the message typed (XEP-0147).
func (v jabberView) CodeURI() template.URL {
	return jabberURI(v.Gateway.Address, "message;body=link%20"+v.Code)
}

// RoomURI opens a Jabber client at the gateway's room.
func (v jabberView) RoomURI() template.URL { return jabberURI(v.Gateway.Room, "join") }

func jabberURI(jid, action string) template.URL {
	return template.URL("xmpp:" + url.PathEscape(jid) + "?" + action) //nolint:gosec // the scheme is ours
}

func (f *feature) mountJabber() {
	j := jabberFeature{f, newPage[jabberView](f.Site, "jabber")}
	f.Handle("GET "+jabberPath, kit.Member, func(r *kit.Request) error { return j.render(r, jabberView{}) })
	f.Handle("POST "+jabberPath, kit.Member, j.issueCode)
	f.Handle("POST "+jabberPath+"/unlink", kit.Member, j.unlink)
}

func (j jabberFeature) render(r *kit.Request, view jabberView) error {
	member, err := gateway.ByAccount(r.Context(), j.Store, r.Account.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if view.Gateway, err = gateway.Status(r.Context(), j.Store); err != nil {
		return err
	}
	view.Nick, view.Linked = r.Account.Nick, member.JID
	return j.page.Render(r, settingsHead(r), view)
}

// issueCode asks for the password, since a link outlasts the session that made it.
func (j jabberFeature) issueCode(r *kit.Request) error {
	var view jabberView
	err := j.confirm(r)
	if err == nil {
		view.Code, err = gateway.NewCode(r.Context(), j.Store, r.Account.ID)
	} else {
		view.Problem, err = r.Explain(err)
	}
	if err != nil {
		return err
	}
	return j.render(r, view)
}

func (j jabberFeature) unlink(r *kit.Request) error {
	if err := gateway.Unlink(r.Context(), j.Store, r.Account.ID); err != nil {
		return err
	}
	r.Flash("jabber.unlinked")
	return r.Redirect(jabberPath)
}
