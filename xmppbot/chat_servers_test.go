package xmppbot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// chatter is a running Chat and all that its handler has heard.
type chatter struct {
	*Chat
	t    *testing.T
	news chan string
}

func (c *chatter) Online(fault error)     { c.news <- fmt.Sprint("online ", fault) }
func (c *chatter) InRoom(fault error)     { c.news <- fmt.Sprint("room ", fault) }
func (c *chatter) Befriended(jid string)  { c.news <- "friend " + jid }
func (c *chatter) Message(m chat.Message) { c.news <- fmt.Sprintf("<%s> %s", m.From, m.Text) }

// awaits passes over other news.
func (c *chatter) awaits(beginning string) {
	c.t.Helper()
	for news := ""; !strings.HasPrefix(news, beginning); {
		news = next(c.t, c.news, beginning)
	}
}

func newChatter(t *testing.T, config Config) *chatter {
	account, err := NewChat(config)
	testenv.Check(t, err)
	return &chatter{account, t, make(chan string, 1000)}
}

func (c *chatter) enter() {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() { defer close(stopped); c.Run(ctx, c) }()
	c.t.Cleanup(func() { cancel(); <-stopped })
	c.awaits("room <nil>")
}

func TestAChatInSomebodyElsesRoom(t *testing.T) {
	t.Parallel()
	for _, kind := range []scratch.XMPPKind{scratch.Prosody, scratch.Ejabberd} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			config := asAccount(testenv.NewXMPP(t, scratch.XMPPOptions{Kind: kind})).config
			guest := newChatter(t, config)
			config.JID = scratch.OtherAccount
			owner := newChatter(t, config)
			owner.enter()
			admin := func(change string) {
				_, err := owner.live.Load().ask("set", config.Room, query(nsAdmin, change))
				testenv.Check(t, err)
			}

			found, _, err := guest.Check(t.Context(), func(string, string) {})
			if err != nil || found.SeesJIDs || found.AnonymousDomain != scratch.AnonymousDomain || !slices.Equal(found.RoomServices, []string{scratch.RoomService}) {
				t.Errorf("found %+v, %v", found, err)
			}
			guest.enter()
			testenv.Check(t, guest.Announce("a <b> & c"))
			owner.awaits("<" + scratch.Account + "> a <b> & c")
			testenv.Check(t, owner.Announce("concealed"))
			guest.awaits("<> concealed")

			admin(item("nick", "referee", "role", "none"))
			guest.awaits("room the gateway was put out")
			guest.awaits("room <nil>")
			admin(item("jid", scratch.Account, "affiliation", "admin"))
			guest.awaits("room <nil>")
			testenv.Check(t, owner.Announce("known"))
			guest.awaits("<" + scratch.OtherAccount + "> known")

			_, err = guest.askRoster("set", item("jid", "aunt@localhost", "name", "Aunt"))
			testenv.Check(t, err)
			guest.Befriend(scratch.OtherAccount)
			guest.awaits("friend " + scratch.OtherAccount)
			for _, want := range [][]string{{scratch.OtherAccount}, nil} {
				contacts, err := guest.Contacts()
				if err != nil || !slices.Equal(contacts, want) {
					t.Errorf("the contacts are %v, %v; want %v", contacts, err, want)
				}
				for _, jid := range contacts {
					testenv.Check(t, guest.Forget(jid))
				}
			}
		})
	}
}
