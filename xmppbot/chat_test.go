package xmppbot

import (
	"fmt"
	"strings"
	"testing"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

type listener struct {
	deaf
	heard []string
}

func (l *listener) Message(m chat.Message) {
	l.heard = append(l.heard, fmt.Sprintf("%s|%s|%s|%s|%t|%t", m.From, m.Nick, m.ID, m.Text, m.Late, m.Encrypted))
}

func TestOnlyWhatAPersonTypedIsHeard(t *testing.T) {
	const (
		ann, h8 = "<message from='Ann@example.org/phone' id='1'", "<body>h8</body>"
		seat    = "from='club@muc.example.org/ann'"
		say     = "<message " + seat + " type='groupchat'>" + h8 + "</message>"
		wrapped = "<forwarded xmlns='urn:xmpp:forward:0'><message from='ann@example.org/a'>" + h8 + "</message></forwarded>"
	)
	occupant := func(jid string) string { return "<x xmlns='" + nsUser + "'><item jid='" + jid + "'/></x>" }
	enter := func(claims string) string { return "<presence " + seat + ">" + claims + "</presence>\n" }
	for _, c := range []struct{ name, stanzas, want string }{
		{"chat", ann + " type='chat'><body> h8 </body></message>", "ann@example.org||1|h8|false|false"},
		{"origin id", ann + ">" + h8 + "<origin-id xmlns='urn:xmpp:sid:0' id='o'/></message>", "ann@example.org||o|h8|false|false"},
		{"offline copy", ann + ">" + h8 + "<delay xmlns='urn:xmpp:delay'/></message>", "ann@example.org||1|h8|true|false"},
		{"correction", ann + ">" + h8 + "<replace xmlns='urn:xmpp:message-correct:0' id='0'/></message>", "ann@example.org||1|h8|true|false"},
		{"OMEMO", ann + ">" + h8 + "<encrypted xmlns='eu.siacs.conversations.axolotl'/></message>", "ann@example.org||1|h8|false|true"},
		{"error", ann + " type='error'>" + h8 + "</message>", ""},
		{"headline", ann + " type='headline'>" + h8 + "</message>", ""},
		{"typing", ann + "><composing xmlns='http://jabber.org/protocol/chatstates'/></message>", ""},
		{"carbon", ann + ">" + h8 + "<received xmlns='urn:xmpp:carbons:2'>" + wrapped + "</received></message>", ""},
		{"forwarded", ann + ">" + h8 + wrapped + "</message>", ""},
		{"our own", "<message from='hall@example.org/other'>" + h8 + "</message>", ""},
		{"the server's", "<message from='example.org'>" + h8 + "</message>", ""},
		{"whisper in another room", "<message from='den@muc.example.org/ann' type='chat'>" + h8 + "<x xmlns='" + nsUser + "'/></message>", ""},
		{"another room", "<message from='den@muc.example.org/ann' type='groupchat'>" + h8 + "</message>", ""},
		{"occupant", enter(occupant("ann@example.org/a")) + say, "ann@example.org|ann||h8|false|false"},
		{"nickname's next holder", enter(occupant("ann@example.org/a")) + enter(occupant("")) + say, "|ann||h8|false|false"},
		{"occupant who left", enter(occupant("ann@example.org/a")) + "<presence " + seat + " type='unavailable'/>\n" + say, "|ann||h8|false|false"},
		{"occupant's own claim", enter(occupant("ann@example.org/a")+occupant("eve@example.org/a")) + say, "|ann||h8|false|false"},
		{"history", "<message " + seat + " type='groupchat'>" + h8 + "<delay xmlns='urn:xmpp:delay'/></message>", ""},
	} {
		bot := &Bot{room: "club@muc.example.org", login: stream.Options{JID: &stanza.Jid{Node: "hall", Domain: "example.org", Resource: "r"}}}
		s, l := &session{bot: bot, jid: bot.JID()}, &listener{}
		v := &conversation{session: s, chat: &Chat{bot: bot}, handler: l, parlour: newParlour(s)}
		for text := range strings.SplitSeq(c.stanzas, "\n") {
			element, err := xmlstream.Parse([]byte(text))
			if err != nil {
				t.Fatal(c.name, err)
			}
			v.receive(element)
		}
		if got := strings.Join(l.heard, ";"); got != c.want {
			t.Errorf("%s: heard %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAdviceForTheGatewayNamesItsOwnFlags(t *testing.T) {
	for _, config := range []Config{{JID: "example.org"}, {JID: "hall@example.org"}, {JID: "hall@example.org", Password: "p", Room: "club"}} {
		_, err := NewChat(config)
		if text := fmt.Sprint(err); !strings.HasPrefix(text, "--jabber-") || strings.Contains(strings.ToLower(text), "xmpp") || strings.Contains(text, "component") {
			t.Error(text)
		}
	}
}
