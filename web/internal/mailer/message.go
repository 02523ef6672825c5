package mailer

import (
	"context"
	"errors"
	"fmt"
	netmail "net/mail"

	"github.com/wneessen/go-mail"
)

// ErrRefused says that a message will never be taken, so that trying again is of no use.
var ErrRefused = errors.New("the message is refused for good")

// Message is a mail in plain text.
type Message struct {
	ID                string // the same for each attempt, so that a mailbox can tell a second copy
	To, Subject, Body string
	Unsubscribe       string // a URL to which a POST stops such mail (RFC 8058); may be empty
}

func (m *Mailer) sender() string {
	from, err := netmail.ParseAddress(m.from)
	if err != nil || m.HallName == nil || m.HallName() == "" || from.Name != "" && from.Name != "Herna" {
		return m.from
	}
	from.Name = m.HallName()
	return from.String()
}

func (m *Mailer) compose(text Message) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := errors.Join(message.From(m.sender()), message.To(text.To)); err != nil {
		return nil, err
	}
	message.Subject(text.Subject)
	message.SetMessageIDWithValue(text.ID + "@" + m.relay.name)
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	if text.Unsubscribe != "" {
		message.SetGenHeaderPreformatted(mail.HeaderListUnsubscribe, "<"+text.Unsubscribe+">") // some readers fail on a folded one
		message.SetGenHeader(mail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}
	message.SetBodyString(mail.TypeTextPlain, text.Body)
	return message, nil
}

// Deliver makes one attempt and waits for it, for callers with a queue of their own.
// A refusal of the hall's login or sender is not ErrRefused, since an operator can mend it.
func (m *Mailer) Deliver(ctx context.Context, text Message) error {
	message, err := m.compose(text)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	err = m.relay.deliver(ctx, message)
	if refusal, ok := errors.AsType[*mail.SendError](err); ok && replyClass(err) == 5 && refusal.Reason != mail.ErrSMTPMailFrom {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return err
}
