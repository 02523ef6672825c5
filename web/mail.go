package web

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/web/internal/mailer"
)

// newMailer returns nil without SMTP.
func newMailer(config Config) (*mailer.Mailer, error) {
	switch {
	case config.SMTP.Addr == "":
		return nil, nil
	case config.PublicURL == "":
		return nil, errors.New("links in mail need the hall's public address; set --public-url")
	}
	return mailer.New(mailer.Settings(config.SMTP), config.PublicURL, config.Log)
}

// CheckMail tries the mail server without sending anything, and says what worked: nothing, if there is none.
// It reads only the config's SMTP and PublicURL.
func CheckMail(ctx context.Context, config Config) (string, error) {
	sender, err := newMailer(config)
	if sender == nil {
		return "", err
	}
	return sender.Check(ctx)
}
