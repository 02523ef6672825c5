package jabber

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
)

const (
	// shortCode is how much of a seek's code is shown and typed.
	shortCode = 6
	mostSeeks = 500
)

// seeks lists those by days and then the live ones, as a viewer may see them; 0 is anybody.
func (g *term) seeks(viewer int64) ([]challenges.Challenge, error) {
	query := challenges.Query{Viewer: viewer, Span: store.Span{Limit: mostSeeks}}
	live, err := challenges.Seeks(g.ctx, g.Store, query)
	if err != nil {
		return nil, err
	}
	query.ByDays = true
	byDays, err := challenges.Seeks(g.ctx, g.Store, query)
	return append(byDays, live...), err
}

// seekLine says how to take a seek: by a command or, if it is live, in a browser.
func (g *term) seekLine(l *locale.Locale, c challenges.Challenge) string {
	who, pace, how := c.FromNick, l.T("jabber.days", "count", c.Days), "`take "+c.Code[:shortCode]+"`"
	if c.Rating > 0 {
		who += fmt.Sprintf(" (%d)", c.Rating)
	}
	if !c.ByDays() {
		pace, how = c.Label(), g.SiteURL+c.TakeLink()
	}
	return joinWith(" · ", who, terms(l, c.Spec, c.Rated), pace, how)
}

func (g *term) seekLines(l *locale.Locale, list []challenges.Challenge, none string) string {
	if len(list) == 0 {
		return l.T(none)
	}
	var lines []string
	for _, c := range list[:min(len(list), mostLines)] {
		lines = append(lines, g.seekLine(l, c))
	}
	if more := len(list) - len(lines); more > 0 {
		lines = append(lines, l.T("room.people.more", "count", more)+" · "+g.SiteURL+"/seeks")
	}
	return joinLines(lines...)
}

func (t *talk) listSeeks() error {
	seeks, err := t.seeks(t.member.ID)
	if err != nil {
		return err
	}
	return t.say(t.seekLines(t.Locale, seeks, "jabber.no-seeks"))
}

func (t *talk) listChallenges() error {
	received, _, err := challenges.Of(t.ctx, t.Store, t.member.ID)
	if err != nil {
		return err
	} else if len(received) == 0 {
		return t.refuse("jabber.no-challenges")
	}
	return t.say(t.seekLines(t.Locale, received, ""), t.T("jabber.decline-hint", "code", received[0].Code[:shortCode]))
}

// named finds the one among some challenges whose code the command begins.
func (t *talk) named(among []challenges.Challenge) (challenges.Challenge, error) {
	typed := t.words[1]
	among = slices.DeleteFunc(among, func(c challenges.Challenge) bool { return !strings.HasPrefix(c.Code, typed) })
	if len(typed) < shortCode || len(among) != 1 {
		return challenges.Challenge{}, t.refuse("jabber.gone")
	}
	return among[0], nil
}

func (t *talk) take() error {
	if err := t.claim(); err != nil {
		return err
	}
	received, sent, err := challenges.Of(t.ctx, t.Store, t.member.ID)
	if err != nil {
		return err
	}
	seeks, err := t.seeks(t.member.ID)
	if err != nil {
		return err
	}
	c, err := t.named(slices.Concat(received, sent, seeks))
	if err != nil {
		return err
	}
	switch _, err := challenges.Take(t.ctx, t.Store, c.Code, t.member.ID, ""); {
	case errors.Is(err, challenges.ErrLive):
		return t.refuse("jabber.live", "url", t.SiteURL+c.TakeLink())
	case err != nil:
		return t.wordRefusal(err)
	}
	return t.showBegun(c.Code)
}

func (t *talk) decline() error {
	if err := t.claim(); err != nil {
		return err
	}
	received, _, err := challenges.Of(t.ctx, t.Store, t.member.ID)
	if err != nil {
		return err
	}
	c, err := t.named(received)
	if err != nil {
		return err
	}
	if _, err := challenges.End(t.ctx, t.Store, c.Code, t.member.ID); err != nil {
		return t.wordRefusal(err)
	}
	return t.say(t.T("jabber.declined", "nick", c.FromNick))
}

func (t *talk) wordRefusal(err error) error {
	for refused, key := range map[error]string{
		challenges.ErrGone: "jabber.gone", challenges.ErrBlocked: "jabber.gone", challenges.ErrOwn: "jabber.own",
		challenges.ErrMembersOnly: "room.connection.banned", challenges.ErrTooManyGames: "jabber.too-many-games",
	} {
		if errors.Is(err, refused) {
			return t.refuse(key)
		}
	}
	return err
}
