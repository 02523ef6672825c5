package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
)

const (
	spokenKept = 20 // of each person's lines
	// reportWindow is how long somebody who has spoken and gone can still be reported.
	reportWindow     = 10 * time.Minute
	reportsPerSecond = 1.0 / 120
	reportBurst      = 3
)

// spokenLine is a line with the accounts that it was for; nil if it was for anybody.
type spokenLine struct {
	wire.Line
	hearers []int64
}

func (l spokenLine) isFor(p *Person) bool {
	return l.hearers == nil || slices.Contains(l.hearers, p.ID)
}

// remember keeps a line so that a report of it cannot be forged.
func (p *Person) remember(line wire.Line, hearers []int64) {
	p.spoken = append(p.spoken[max(0, len(p.spoken)+1-spokenKept):], spokenLine{line, hearers})
}

// confidants gives the only people who may read a speaker's words at a table: nil at a public one, and at none.
func (t *Table) confidants(speaker *Person) (accounts []int64) {
	if t.betweenPlayers(speaker) {
		return t.Stored.Players[:]
	}
	if t != nil && t.Settings.Private {
		for _, p := range t.People {
			accounts = append(accounts, p.ID)
		}
	}
	return accounts
}

func (p *Person) spokeLately() bool {
	return len(p.spoken) > 0 && time.Since(time.UnixMilli(p.spoken[len(p.spoken)-1].At)) < reportWindow
}

func (h *hall) report(c *Call) (any, error) {
	reason, err := cleanText(c.Text)
	if err != nil {
		return nil, err
	}
	if !c.Sender.reports.take(time.Now(), reportsPerSecond, reportBurst, 1) {
		return nil, wire.RateLimited
	}
	var accused *Person
	nick := foldNick(c.Nick)
	for _, p := range h.people {
		if p.folded == nick && p != c.Sender && !p.apart(c.Sender) {
			accused = p
		}
	}
	if accused == nil {
		return nil, wire.NoSuchPlayer
	}
	report := moderation.Report{
		Reporter: c.Sender.ID, Accused: accused.ID, Reason: reason, Place: h.cfg.Room,
		Chat: slices.Concat(audible(accused, c.Sender), audible(c.Sender, accused)),
	}
	for _, t := range c.Sender.visits {
		if t.betweenPlayers(c.Sender) && t.betweenPlayers(accused) {
			report.Game, report.Chat = t.code, t.chat.addStored(report.Chat)
		}
	}
	slices.SortStableFunc(report.Chat, func(a, b social.ChatLine) int { return a.At.Compare(b.At) })
	for _, t := range c.Sender.Tables {
		if t.Game != nil && accused.At(t) {
			report.Game = t.Game.Code
		}
	}
	return h.Await(c, func(ctx context.Context) (func() (any, error), error) {
		err := moderation.SendReport(ctx, h.cfg.Store, report)
		if errors.Is(err, social.ErrTooSoon) {
			err = wire.TooManyReports
		}
		return func() (any, error) { return nil, nil }, err
	})
}

// audible gives a speaker's recent lines, less the whispers and private tables' chat that were not for the hearer.
func audible(speaker, hearer *Person) []social.ChatLine {
	var lines []social.ChatLine
	for _, line := range speaker.spoken {
		if line.isFor(hearer) {
			lines = append(lines, line.quoted())
		}
	}
	return lines
}

// addStored adds to a report's lines those of a correspondence game's players, which may be days old.
func (c *tableChat) addStored(lines []social.ChatLine) []social.ChatLine {
	for _, line := range c.said {
		if !line.Watching && !slices.Contains(lines, line.quoted()) {
			lines = append(lines, line.quoted())
		}
	}
	return lines
}

func (l spokenLine) quoted() social.ChatLine {
	return social.ChatLine{At: time.UnixMilli(l.At), Nick: l.Nick, Text: l.Text}
}
