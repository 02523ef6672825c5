package members

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
)

// queueMail has the links sent in the admin's language, since the members have yet to choose theirs.
func (f *feature) queueMail(r *kit.Request) error {
	if err := imports.QueueMail(r.Context(), f.Store, r.Locale.Code); err != nil {
		return err
	}
	r.Flash("admin.done")
	return r.Redirect("/admin/members")
}

func (f *feature) sendMail(ctx context.Context) error {
	for {
		invited, err := imports.TakeMail(ctx, f.Store)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		l := locale.For(invited.Language)
		err = f.mailer.Deliver(ctx, mailer.Message{
			ID: rand.Text(), To: invited.Email, Subject: f.Hall().Name() + ": " + l.T("claim.title"),
			Body: l.T("claim.mail", "nick", invited.Nick, "link", claimURL(f.PublicURL, invited), "days", imports.LinkDays),
		})
		if errors.Is(err, mailer.ErrRefused) {
			f.Log.Warn().Err(err).Int64("account", invited.Account).Msg("a claim link was not sent")
		} else if err != nil {
			return err
		}
		if err := imports.SettleMail(ctx, f.Store, invited.Account, err == nil); err != nil {
			return err
		}
	}
}
