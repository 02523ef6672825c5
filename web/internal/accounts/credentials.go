package accounts

import (
	"errors"
	"net/http"
	"strconv"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/platform/password"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
)

var (
	errBadNick         = kit.Refuse(http.StatusBadRequest, "bad-nick")
	errNickTaken       = kit.Refuse(http.StatusConflict, "nick-taken")
	errBadPassword     = kit.Refuse(http.StatusBadRequest, "bad-password")
	errPasswordsDiffer = kit.Refuse(http.StatusBadRequest, "passwords-differ")
	errBadEmail        = kit.Refuse(http.StatusBadRequest, "bad-email")
	errBadLogin        = kit.Refuse(http.StatusUnauthorized, "bad-login")
	errWrongPassword   = kit.Refuse(http.StatusForbidden, "wrong-password")
)

// refusal gives the store's and the hasher's refusals their HTTP form.
func refusal(err error) error {
	switch {
	case errors.Is(err, users.ErrBadNick):
		return errBadNick
	case errors.Is(err, users.ErrNickTaken):
		return errNickTaken
	case errors.Is(err, moderation.ErrLastAdmin):
		return kit.Refuse(http.StatusConflict, "last-admin")
	case errors.Is(err, password.ErrBusy):
		return kit.ErrBusy
	}
	return err
}

func checkPassword(chosen string) error {
	if length := utf8.RuneCountInString(chosen); length < password.Shortest || length > password.Longest {
		return errBadPassword
	}
	return nil
}

// typedTwice returns a form's new password.
func typedTwice(r *kit.Request) (string, error) {
	chosen := r.PostFormValue("password")
	if chosen != r.PostFormValue("password2") {
		return "", errPasswordsDiffer
	}
	return chosen, checkPassword(chosen)
}

func cleanEmail(typed string) (string, error) {
	email, ok := mailer.CleanAddress(typed)
	if !ok {
		return "", errBadEmail
	}
	return email, nil
}

// confirm checks the current password of a form that changes something vital.
func (f *feature) confirm(r *kit.Request) error {
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	matches, err := f.verify(r, *r.Account, r.PostFormValue("current"))
	if err == nil && !matches {
		return errWrongPassword
	}
	return err
}

// verify checks an account's password. Each try is counted as a failure first
// and refunded after, so that guesses sent in parallel are limited too.
func (f *feature) verify(r *kit.Request, account users.Account, typed string) (matches bool, err error) {
	type limit struct {
		*kit.Limiter
		key string
	}
	id := strconv.FormatInt(account.ID, 10)
	limits := []limit{{f.failuresByPair, id + " " + r.AddrKey()}, {f.failuresByAddress, r.AddrKey()}, {f.failuresByAccount, id}}
	refund := func(taken []limit) {
		for _, l := range taken {
			l.Refund(l.key)
		}
	}
	for i, l := range limits {
		if err := l.Take(l.key); err != nil {
			refund(limits[:i])
			return false, err
		}
	}
	matches, err = f.hasher.Matches(r.Context(), typed, account.PasswordHash)
	if matches || err != nil {
		refund(limits)
	}
	return matches, refusal(err)
}
