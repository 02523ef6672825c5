// Package mailer sends the hall's e-mail over SMTP.
package mailer

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/rs/zerolog"
	"github.com/wneessen/go-mail"
)

// ErrQueueFull says that the SMTP server is not keeping up.
var ErrQueueFull = errors.New("too much mail is waiting")

const (
	longestQueue = 100
	// mostDeferred is apart from the queue, so that addresses which are always put off hold up no new mail.
	mostDeferred = 1000
)

// retryPauses outlast greylisting, and end while a reset link still has most of its life.
var retryPauses = []time.Duration{2 * time.Second, 10 * time.Second, time.Minute, 5 * time.Minute, 10 * time.Minute, 30 * time.Minute}

// Mailer sends in the background, so that how long a request takes never tells
// whether it caused mail.
type Mailer struct {
	// HallName, if set and not empty, names a sender whose address came bare or under the program's name.
	HallName func() string

	relay      *relay
	from       string
	log        zerolog.Logger
	queue, due chan letter
	deferred   int // Run's own count of letters that wait for another attempt
	pauses     []time.Duration
	probe      probe
}

type letter struct {
	message  *mail.Msg
	failures int
	lost     func()
}

// New checks the settings and returns a mailer. It does not connect.
func New(s Settings, publicURL string, log zerolog.Logger) (*Mailer, error) {
	relay, err := newRelay(s, publicURL)
	if err != nil {
		return nil, err
	}
	return &Mailer{
		relay: relay, from: s.From, log: log, pauses: retryPauses,
		queue: make(chan letter, longestQueue), due: make(chan letter, mostDeferred),
	}, nil
}

// Send queues a plain-text message. If that succeeds and the message is later given up, lost is called.
func (m *Mailer) Send(to, subject, body string, lost func()) error {
	message, err := m.compose(Message{ID: rand.Text(), To: to, Subject: subject, Body: body})
	if err != nil {
		return err
	}
	select {
	case m.queue <- letter{message: message, lost: lost}:
		return nil
	default:
		return ErrQueueFull
	}
}

// Run sends what is queued until ctx ends.
func (m *Mailer) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case l := <-m.queue:
			m.attempt(ctx, l)
		case l := <-m.due:
			m.deferred--
			m.attempt(ctx, l)
		}
	}
	if unsent := len(m.queue) + m.deferred; unsent > 0 {
		m.log.Warn().Int("mails", unsent).Msg("stopping with mail unsent; its recipients must ask again")
	}
}

func (m *Mailer) attempt(ctx context.Context, l letter) {
	err := m.relay.deliver(ctx, l.message)
	switch {
	case err == nil:
	case replyClass(err) == 5 || l.failures == len(m.pauses) || m.deferred == mostDeferred:
		l.lost()
		m.log.Error().Err(err).Msg("mail was not sent; herna doctor checks the SMTP settings")
	default:
		pause := m.pauses[l.failures]
		m.log.Warn().Err(err).Stringer("pause", pause).Msg("mail was not sent yet, and will be tried again")
		l.failures++
		m.deferred++
		time.AfterFunc(pause, func() { m.due <- l })
	}
}
