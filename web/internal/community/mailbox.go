package community

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

const lettersPerPage = 25

var mailChoices = []users.MailFrom{users.MailFromAll, users.MailFromContacts, users.MailFromNobody}

type mailboxView struct {
	Sent     bool
	Letters  []social.Letter
	Pager    *kit.Pager
	MailFrom users.MailFrom
	Choices  []users.MailFrom
}

type letterView struct {
	social.Letter
	Own bool
}

func (f *feature) showInbox(r *kit.Request) error { return f.showMailbox(r, false, social.Inbox) }

func (f *feature) showSent(r *kit.Request) error { return f.showMailbox(r, true, social.SentLetters) }

func (f *feature) showMailbox(r *kit.Request, sent bool, list func(context.Context, *store.Store, int64, store.Span) ([]social.Letter, error)) error {
	pager := r.Pager(lettersPerPage)
	letters, err := list(r.Context(), f.Store, r.Account.ID, pager.Ahead())
	if err != nil {
		return err
	}
	profile, err := users.ProfileOf(r.Context(), f.Store, r.Account.ID)
	if err != nil {
		return err
	}
	choices := mailChoices
	if r.Account.Child {
		choices = []users.MailFrom{users.MailFromContacts, users.MailFromNobody}
	}
	return f.mailboxPage.Render(r, head(r.T("nav.mail")), mailboxView{sent, kit.Trim(pager, letters), pager, profile.MailFrom, choices})
}

func (f *feature) showLetter(r *kit.Request) error {
	id, err := r.PathID("id")
	if err != nil {
		return err
	}
	letter, err := social.OpenLetter(r.Context(), f.Store, r.Account.ID, id)
	if err != nil {
		return err
	}
	return f.letterPage.Render(r, head(letter.Subject), letterView{letter, letter.From == r.Account.Nick})
}

func (f *feature) discardLetter(r *kit.Request) error {
	id, err := r.PathID("id")
	if err != nil {
		return err
	}
	if err := social.DiscardLetter(r.Context(), f.Store, r.Account.ID, id); err != nil {
		return err
	}
	r.Flash("mail.deleted")
	return r.Redirect("/mail")
}

func (f *feature) setMailFrom(r *kit.Request) error {
	from := users.MailFrom(r.PostFormValue("from"))
	if !slices.Contains(mailChoices, from) {
		return kit.ErrBadRequest
	}
	if err := users.SetMailFrom(r.Context(), f.Store, r.Account.ID, from); err != nil {
		return err
	}
	r.Flash("account.saved")
	return r.Redirect("/mail")
}
