package main

import (
	"context"
	"slices"
	"sync"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/xmppbot"
)

// links knows how this process's referees stand with the XMPP server, by room.
type links struct {
	mu     sync.Mutex
	jids   map[string][]string // every address that its referee has had
	health *health.Board
}

func newLinks(board *health.Board) *links {
	return &links{jids: map[string][]string{}, health: board}
}

func (l *links) add(room, jid string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jids[room] = append(l.jids[room], jid)
}

func (l *links) owns(room, jid string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Contains(l.jids[room], jid)
}

func (l *links) report(room string, fault error) {
	l.health.Post(health.Report{Part: health.Link, Name: room, Problem: health.Problem(fault)})
}

// anyDown is false if each referee has its link, or stands by.
func (l *links) anyDown() bool {
	return slices.ContainsFunc(l.health.Reports(), func(r health.Report) bool { return r.Part == health.Link && r.Problem != "" })
}

// connector makes the link for each term of a room's referee.
type connector struct {
	*process
	room   string
	config xmppbot.Config
	// patient outlasts a refusal, for the sake of the site. The term ends all the same, so that a standby gets its turn.
	patient bool

	bot      *xmppbot.Bot
	refusals int
}

func (c *connector) connect(ctx context.Context) (link.Connection, error) {
	if c.refusals > 0 {
		c.bot.AwaitCorrection(ctx, c.refusals)
		c.links.report(c.room, nil) // it may only stand by now
	}
	c.config.Watch = func(fault error) { c.links.report(c.room, fault) }
	var err error
	if c.bot, err = xmppbot.New(c.config); err != nil {
		return nil, err
	}
	c.links.add(c.room, c.bot.JID())
	return termLink{c.bot, c}, nil
}

// termLink is a link for as long as its referee holds the room.
type termLink struct {
	*xmppbot.Bot
	of *connector
}

func (t termLink) Run(ctx context.Context, handler link.Handler) error {
	c, refusal := t.of, t.Bot.Run(ctx, handler)
	c.links.report(c.room, refusal)
	if refusal == nil || !c.patient {
		c.refusals = 0
		return refusal
	}
	c.refusals++
	c.log.Error().Err(refusal).Str("room", c.room).Msg("nobody can play until this is mended; the site stays up, and a corrected password file or configuration file is noticed")
	return nil
}
