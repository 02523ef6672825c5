package community

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/kit"
)

const lettersPerPage = 25

var mailChoices = []store.MailFrom{store.MailFromAll, store.MailFromContacts, store.MailFromNobody}

type mailboxView struct {
	Sent     bool
	Letters  []store.Letter
	Pager    *kit.Pager
	MailFrom store.MailFrom
	Choices  []store.MailFrom
}

type letterView struct {
	store.Letter
	Own bool
}

func (f *feature) showInbox(r *kit.Request) error { return f.showMailbox(r, false, f.Store.Inbox) }

func (f *feature) showSent(r *kit.Request) error { return f.showMailbox(r, true, f.Store.SentLetters) }

func (f *feature) showMailbox(r *kit.Request, sent bool, list func(context.Context, int64, store.Span) ([]store.Letter, error)) error {
	pager := r.Pager(lettersPerPage)
	letters, err := list(r.Context(), r.Account.ID, pager.Ahead())
	if err != nil {
		return err
	}
	profile, err := f.Store.Profile(r.Context(), r.Account.ID)
	if err != nil {
		return err
	}
	choices := mailChoices
	if r.Account.Child {
		choices = []store.MailFrom{store.MailFromContacts, store.MailFromNobody}
	}
	return f.mailboxPage.Render(r, head(r.T("nav.mail")), mailboxView{sent, kit.Trim(pager, letters), pager, profile.MailFrom, choices})
}

func (f *feature) showLetter(r *kit.Request) error {
	id, err := r.PathID("id")
	if err != nil {
		return err
	}
	letter, err := f.Store.OpenLetter(r.Context(), r.Account.ID, id)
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
	if err := f.Store.DiscardLetter(r.Context(), r.Account.ID, id); err != nil {
		return err
	}
	r.Flash("mail.deleted")
	return r.Redirect("/mail")
}

func (f *feature) setMailFrom(r *kit.Request) error {
	from := store.MailFrom(r.PostFormValue("from"))
	if !slices.Contains(mailChoices, from) {
		return kit.ErrBadRequest
	}
	if err := f.Store.SetMailFrom(r.Context(), r.Account.ID, from); err != nil {
		return err
	}
	r.Flash("account.saved")
	return r.Redirect("/mail")
}
