package room

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/users"
)

const (
	linesPerSecond = 0.5
	lineBurst      = 8
)

// maySpeak charges a person for a line, a whisper or an invitation.
func (h *hall) maySpeak(p *Person) error {
	now := time.Now()
	switch {
	case p.Account.MutedUntil.After(now):
		return wire.Refusal{Code: wire.Muted, Sanction: sanction(p.Account.MutedUntil, p.Account.MuteReason)}
	case !p.speech.take(now, linesPerSecond, lineBurst, 1):
		return wire.RateLimited
	}
	return nil
}

func sanction(until time.Time, reason string) wire.Sanction {
	s := wire.Sanction{Text: reason}
	if until.After(time.Now()) && until.Before(users.Forever) {
		s.Until = until.UnixMilli()
	}
	return s
}

// line makes a line of chat from a command's text, or says why it may not be spoken.
func (h *hall) line(c *Call) (wire.Line, error) {
	text, err := cleanText(c.Text)
	if err == nil {
		err = h.maySpeak(c.Sender)
	}
	return wire.Line{Nick: c.Sender.Nick, Text: text, At: time.Now().UnixMilli()}, err
}

// CleanLines drops the characters that XML forbids or that turn the text around it backwards, and keeps line ends.
func CleanLines(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
		case unicode.IsControl(r), unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.Is(unicode.Noncharacter_Code_Point, r), r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return -1
		}
		return r
	}, text)
}

// cleanText is CleanLines for one line of chat.
func cleanText(text string) (string, error) {
	text = strings.TrimSpace(strings.ReplaceAll(CleanLines(text), "\n", " "))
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
	case c.Subject.betweenPlayers(c.Sender) && !h.mayCorrespond(c.Subject):
		return nil, wire.Declined
	case c.Table == 0 && c.Sender.Account.Pupil():
		return nil, wire.NotAllowed.Because("pupil-chat")
	case c.Table != 0 && c.Subject.Settings.Private && slices.ContainsFunc(h.company(c.Subject), c.Sender.apart): // a former teacher
		return nil, wire.NotAllowed.Because("school")
	case len(c.Key) > maxLineKey:
		return nil, wire.BadRequest.Because("key")
	case c.Table == 0 && len(h.lobby.chat) >= lobbyChatBacklog:
		return nil, wire.RateLimited
	}
	if line, repeated := c.Subject.repeatedLine(c); repeated {
		return c.Subject.chatNotice(line), nil
	}
	line, err := h.line(c)
	if err != nil {
		return nil, err
	}
	c.Sender.remember(line, c.Subject.confidants(c.Sender))
	if c.Table == 0 {
		h.lobby.chat = append(h.lobby.chat, line)
		return nil, nil
	}
	return h.tableChat(c, line), nil
}

func (p *Person) takesWhispersFrom(other *Person) bool {
	return !p.blocks(other) && p.Account.Hears(other.Account) && p.prefs.Whispers != "nobody" &&
		(p.prefs.Whispers != "contacts" || slices.Contains(p.Account.Contacts, other.ID))
}

func (h *hall) whisper(c *Call) (any, error) {
	to, err := h.findOnline(c.Sender, c.Nick)
	switch {
	case err != nil:
		return nil, err
	case to == c.Sender:
		return nil, wire.NotAllowed
	case !to.takesWhispersFrom(c.Sender):
		return nil, wire.Declined
	case c.Sender.blocks(to):
		return nil, wire.Blocked.Because("one-way")
	case !c.Sender.takesWhispersFrom(to):
		return nil, wire.NotAllowed.Because("one-way")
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
