package room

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
func (h *hall) maySpeak(p *Person) error {
	now := time.Now()
	switch {
	case p.Account.MutedUntil.After(now):
		return wire.Muted
	case !p.speech.take(now, linesPerSecond, lineBurst, 1):
		return wire.RateLimited
	}
	return nil
}

// line makes a line of chat from a command's text, or says why it may not be spoken.
func (h *hall) line(c *Call) (wire.Line, error) {
	text, err := cleanText(c.Text)
	if err == nil {
		err = h.maySpeak(c.Sender)
	}
	return wire.Line{Nick: c.Sender.Nick, Text: text, At: time.Now().UnixMilli()}, err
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

func (h *hall) chat(c *Call) (any, error) {
	switch {
	case c.Table != 0 && c.Subject == nil:
		return nil, wire.NoSuchTable
	case c.Table != 0 && !c.Sender.At(c.Subject):
		return nil, wire.NotAtTable
	case c.Table == 0 && len(h.lobby.chat) >= lobbyChatBacklog:
		return nil, wire.RateLimited
	}
	line, err := h.line(c)
	if err != nil {
		return nil, err
	}
	c.Sender.remember(line, c.Subject.confidants())
	if c.Table == 0 {
		h.lobby.chat = append(h.lobby.chat, line)
		return nil, nil
	}
	return h.tableChat(c, line), nil
}

func (h *hall) tableChat(c *Call, line wire.Line) wire.Notice {
	t := c.Subject
	line.Watching = t.SeatOf(&c.Sender.Person) == table.NoSeat
	withhold := line.Watching && t.Playing() && (t.Game.Settings.Rated || t.Fixture != nil)
	if withhold {
		t.withheld = append(t.withheld[max(0, len(t.withheld)+1-withheldLines):], line)
	}
	var players, spectators []string
	for _, present := range t.People {
		switch p := h.people[present.ID]; {
		case p.blocks(c.Sender):
		case t.SeatOf(present) == table.NoSeat:
			spectators = p.jids(spectators, c.Session)
		case !withhold:
			players = p.jids(players, c.Session)
		}
	}
	notice := t.chatNotice(line)
	h.send(players, link.Normal, notice)
	h.send(spectators, link.Watching, notice)
	return notice
}

func (t *Table) chatNotice(lines ...wire.Line) wire.Notice {
	return wire.Notice{Type: "chat", Table: t.Number, Seq: t.Shown.Seq, Lines: lines}
}

func (h *hall) releaseWithheld(t *Table) {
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

func (h *hall) whisper(c *Call) (any, error) {
	to, err := h.findOnline(c.Nick)
	switch {
	case err != nil:
		return nil, err
	case to == c.Sender:
		return nil, wire.NotAllowed
	case to.blocks(c.Sender), !to.Account.OpenTo(c.Sender.ID), to.prefs.Whispers == "nobody",
		to.prefs.Whispers == "contacts" && !slices.Contains(to.Account.Contacts, c.Sender.ID):
		return nil, wire.Declined
	}
	line, err := h.line(c)
	if err != nil {
		return nil, err
	}
	line.To = to.Nick
	c.Sender.remember(line, []int64{to.ID})
	notice := wire.Notice{Type: "whisper", Lines: []wire.Line{line}}
	h.send(to.jids(c.Sender.jids(nil, c.Session), nil), link.Normal, notice)
	return notice, nil
}
