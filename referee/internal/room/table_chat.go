package room

import (
	"cmp"
	"slices"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

const (
	tableLinesKept = 50
	// recallBytes keeps an answer within a server's limit on stanza size.
	recallBytes = 8 << 10
	maxLineKey  = 64
)

// tableLine is a line of a table's chat.
type tableLine struct {
	spokenLine
	speaker int64
	key     string // the speaker's own name for it, by which a repeat is known
}

// tableChat is a table's latest lines.
type tableChat struct {
	said     []tableLine
	withheld []tableLine // spectators', kept from the players of a rated game until it ends
}

func keepLines(kept []tableLine, added ...tableLine) []tableLine {
	kept = append(kept, added...)
	return slices.Delete(kept, 0, max(0, len(kept)-tableLinesKept))
}

// linesFor leaves out whom a person blocks, and what was said at a private table without them.
func linesFor(p *Person, kept []tableLine) (lines []wire.Line) {
	for _, line := range kept {
		if _, blocked := p.Account.Blocked[line.speaker]; !blocked && line.isFor(p) {
			lines = append(lines, line.Line)
		}
	}
	return lines
}

// repeatedLine finds the line that a command has already said. The lobby, a nil table, keeps none.
func (t *Table) repeatedLine(c *Call) (wire.Line, bool) {
	if t != nil && c.Key != "" {
		for _, line := range slices.Concat(t.chat.said, t.chat.withheld) {
			if line.speaker == c.Sender.ID && line.key == c.Key {
				return line.Line, true
			}
		}
	}
	return wire.Line{}, false
}

func (h *hall) tableChat(c *Call, line wire.Line) wire.Notice {
	t := c.Subject
	line.Watching = t.SeatOf(&c.Sender.Person) == table.NoSeat
	withhold := line.Watching && t.Playing() && (t.Game.Settings.Rated || t.Fixture != nil)
	kept := tableLine{spokenLine{line, t.confidants(c.Sender)}, c.Sender.ID, c.Key}
	if t.betweenPlayers(c.Sender) {
		h.storeLine(t, kept)
	}
	if withhold {
		t.chat.withheld = keepLines(t.chat.withheld, kept)
	} else {
		t.chat.said = keepLines(t.chat.said, kept)
	}
	var players, spectators []string
	for _, present := range t.People {
		switch p := h.people[present.ID]; {
		case p.blocks(c.Sender), !kept.isFor(p):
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
		if seat.Person == nil || !h.people[seat.Person.ID].At(t) {
			continue
		}
		p := h.people[seat.Person.ID]
		for some := range slices.Chunk(linesFor(p, t.chat.withheld), 10) { // to stay within a server's limit on stanza size
			h.tell(p, nil, link.Normal, t.chatNotice(some...))
		}
	}
	t.chat = tableChat{said: keepLines(t.chat.said, t.chat.withheld...)}
}

// recall gives the latest lines to somebody who has reloaded, reconnected or just come.
func (h *hall) recall(c *Call) (any, error) {
	t, p := c.Subject, c.Sender
	lines := linesFor(p, t.chat.said)
	if t.SeatOf(&p.Person) == table.NoSeat {
		lines = append(lines, linesFor(p, t.chat.withheld)...)
	}
	slices.SortStableFunc(lines, func(a, b wire.Line) int { return cmp.Compare(a.At, b.At) })
	size := 0
	for i, line := range slices.Backward(lines) {
		if size += len(wire.Encode(line)); size > recallBytes {
			return t.chatNotice(lines[i+1:]...), nil
		}
	}
	return t.chatNotice(lines...), nil
}
