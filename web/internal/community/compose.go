package community

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

type unknownRecipientError struct{ nick string }

func (e unknownRecipientError) Error() string { return "no player is called " + e.nick }

func (f *feature) compose(r *kit.Request) error {
	d := draft{To: r.Line("to")}
	if id, err := strconv.ParseInt(r.FormValue("reply"), 10, 64); err == nil {
		letter, err := social.OpenLetter(r.Context(), f.Store, r.Account.ID, id)
		if err != nil {
			return err
		}
		d = replyTo(letter, r.Account.Nick, r.Form.Has("all"))
	}
	d.Problem = muteNotice(r)
	return f.composePage.Render(r, head(r.T("mail.new")), d)
}

func replyTo(letter social.Letter, me string, toAll bool) draft {
	to := []string{letter.From}
	if toAll || letter.From == me {
		to = slices.DeleteFunc(append(to, letter.To...), func(nick string) bool { return nick == me })
	}
	subject := []rune("Re: " + strings.TrimPrefix(letter.Subject, "Re: "))
	return draft{To: strings.Join(to, ", "), Subject: string(subject[:min(len(subject), social.LongestSubject)])}
}

func (f *feature) sendLetter(r *kit.Request) error {
	d := readDraft(r)
	err := f.deliver(r, d)
	if err == nil {
		r.Flash("mail.was-sent")
		return r.Redirect("/mail/sent")
	}
	if unknown, ok := errors.AsType[unknownRecipientError](err); ok {
		r.Status(http.StatusBadRequest)
		d.Problem = r.T("mail.unknown-recipient", "nick", unknown.nick)
	} else if closed, ok := errors.AsType[*social.NotAcceptedError](err); ok {
		r.Status(http.StatusForbidden)
		d.Problem = r.T("mail.not-accepted", "nick", closed.Nick)
	} else if d.Problem, err = r.Explain(refusal(r, err)); err != nil {
		return err
	}
	return f.composePage.Render(r, head(r.T("mail.new")), d)
}

func (f *feature) deliver(r *kit.Request, d draft) error {
	nicks := strings.FieldsFunc(d.To, func(c rune) bool { return strings.ContainsRune(" ,;，、", c) })
	if len(nicks) == 0 || len(nicks) > social.MaxRecipients {
		return kit.Refuse(http.StatusBadRequest, "bad-recipients")
	}
	if err := d.check(); err != nil {
		return err
	}
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	var recipients []users.Account
	for _, nick := range nicks {
		recipient, err := users.ByNick(r.Context(), f.Store, nick)
		if errors.Is(err, store.ErrNotFound) {
			return unknownRecipientError{nick}
		}
		if err != nil {
			return err
		}
		recipients = append(recipients, recipient)
	}
	return social.SendLetter(r.Context(), f.Store, r.Account.ID, recipients, d.Subject, d.Body)
}
