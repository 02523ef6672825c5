package referee

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

const (
	linesPerSecond = 0.5
	lineBurst      = 8
	withheldLines  = 50
)

// maySpeak charges a person for a line, a whisper or an invitation.
func (h *hall) maySpeak(p *person) error {
	now := time.Now()
	switch {
	case p.account.MutedUntil.After(now):
		return wire.Muted
	case !p.speech.take(now, linesPerSecond, lineBurst, 1):
		return wire.RateLimited
	}
	return nil
}

// line makes a line of chat from a command's text, or says why it may not be spoken.
func (h *hall) line(c *call) (wire.Line, error) {
	text, err := cleanText(c.Text)
	if err == nil {
		err = h.maySpeak(c.person)
	}
	return wire.Line{Nick: c.person.Nick, Text: text, At: time.Now().UnixMilli()}, err
}

// cleanText keeps text to one line, without the characters that XML forbids
// or that turn the text around it backwards.
func cleanText(text string) (string, error) {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r), unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.Is(unicode.Noncharacter_Code_Point, r), r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return -1
		}
		return r
	}, text))
	switch {
	case text == "":
		return "", wire.BadRequest.Because("text")
	case utf8.RuneCountInString(text) > wire.MaxChatRunes:
		return "", wire.TooLong
	}
	return text, nil
}

func (h *hall) chat(c *call) (any, error) {
	switch {
	case c.Table != 0 && c.table == nil:
		return nil, wire.NoSuchTable
	case c.Table != 0 && !c.person.at(c.table):
		return nil, wire.NotAtTable
	case c.Table == 0 && len(h.lobby.chat) >= lobbyChatBacklog:
		return nil, wire.RateLimited
	}
	line, err := h.line(c)
	if err != nil {
		return nil, err
	}
	c.person.remember(line, c.table.confidants())
	if c.Table == 0 {
		h.lobby.chat = append(h.lobby.chat, line)
		return nil, nil
	}
	return h.tableChat(c, line), nil
}

func (h *hall) tableChat(c *call, line wire.Line) wire.Notice {
	t := c.table
	line.Watching = t.SeatOf(&c.person.Person) == table.NoSeat
	withhold := line.Watching && t.Playing() && (t.Game.Settings.Rated || t.Fixture != nil)
	if withhold {
		t.withheld = append(t.withheld[max(0, len(t.withheld)+1-withheldLines):], line)
	}
	var players, spectators []string
	for _, present := range t.People {
		switch p := h.people[present.ID]; {
		case p.blocks(c.person):
		case t.SeatOf(present) == table.NoSeat:
			spectators = p.jids(spectators, c.session)
		case !withhold:
			players = p.jids(players, c.session)
		}
	}
	notice := t.chatNotice(line)
	h.send(players, link.Normal, notice)
	h.send(spectators, link.Watching, notice)
	return notice
}

func (t *hosted) chatNotice(lines ...wire.Line) wire.Notice {
	return wire.Notice{Type: "chat", Table: t.Number, Seq: t.view.Seq, Lines: lines}
}

func (h *hall) releaseWithheld(t *hosted) {
	for _, seat := range t.Seats {
		if seat.Person == nil || len(t.withheld) == 0 {
			continue
		}
		p := h.people[seat.Person.ID]
		blocked := p.self().Blocked
		lines := slices.DeleteFunc(slices.Clone(t.withheld), func(line wire.Line) bool { return slices.Contains(blocked, line.Nick) })
		for some := range slices.Chunk(lines, 10) { // to stay within a server's limit on stanza size
			h.tell(p, nil, link.Normal, t.chatNotice(some...))
		}
	}
	t.withheld = nil
}

func (h *hall) whisper(c *call) (any, error) {
	to, err := h.findOnline(c.Nick)
	switch {
	case err != nil:
		return nil, err
	case to == c.person:
		return nil, wire.NotAllowed
	case to.blocks(c.person), !to.account.OpenTo(c.person.ID), to.prefs.Whispers == "nobody",
		to.prefs.Whispers == "contacts" && !slices.Contains(to.account.Contacts, c.person.ID):
		return nil, wire.Declined
	}
	line, err := h.line(c)
	if err != nil {
		return nil, err
	}
	line.To = to.Nick
	c.person.remember(line, []int64{to.ID})
	notice := wire.Notice{Type: "whisper", Lines: []wire.Line{line}}
	h.send(to.jids(c.person.jids(nil, c.session), nil), link.Normal, notice)
	return notice, nil
}
