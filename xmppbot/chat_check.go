package xmppbot

import (
	"context"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

const nsItems = "http://jabber.org/protocol/disco#items"

// Survey is what a server offers a hall.
type Survey struct {
	// Rate is how many bytes a second the gateway will send; 0 for no limit.
	Rate int
	// RoomServices are the domains on which it has rooms.
	RoomServices []string
	// AnonymousDomain lets people in without an account. It is empty if the server names none.
	AnonymousDomain string
	// SeesJIDs says that the room tells the gateway who its occupants really are.
	SeesJIDs bool
}

// Check logs in as Run would, and tells passed of each step that succeeds. It
// creates the room if there is none. It does not go online, so a running gateway keeps its messages.
//
// On failure it returns the step at fault, and an error that says what to change.
func (c *Chat) Check(ctx context.Context, passed func(step, detail string)) (found Survey, failed string, err error) {
	login := c.bot.login
	login.Passed = func(step stream.Step, detail string) { passed(string(step), detail) }
	v, err := c.open(ctx, login, deaf{})
	if err == nil {
		defer v.close()
		found = v.survey(ctx)
		if c.bot.room != "" {
			found.SeesJIDs, err = v.parlour.enter("doctor-" + randomName())
		}
	}
	if err != nil {
		failed, err = diagnosis(err)
	}
	return found, failed, forGateway(err)
}

// survey asks the server for its services (XEP-0030), and tries those of its own domains that are something else.
func (v *conversation) survey(ctx context.Context) Survey {
	const mostServices = 16
	found, hosts := Survey{Rate: int(v.bot.lastRate.Load())}, []string{v.server}
	answer, _ := v.ask("get", v.server, query(nsItems, "")) // without an answer, it names none
	list, _ := answer.Child("query", nsItems)
	services := slices.Collect(list.Children())
	for _, service := range services[:min(len(services), mostServices)] {
		name := service.Attr("jid")
		if name != domain(name) || !strings.HasSuffix(name, "."+v.server) {
			continue
		}
		answer, _ := v.ask("get", name, query(nsDisco, ""))
		info, _ := answer.Child("query", nsDisco)
		switch identity, _ := info.Child("identity", ""); identity.Attr("category") {
		case "conference":
			found.RoomServices = append(found.RoomServices, name)
		case "server", "":
			hosts = append(hosts, name)
		}
	}
	// ejabberd lists none of its other domains, so the customary names are tried too.
	for _, host := range append(hosts, "anon."+v.server, "anonymous."+v.server, "guest."+v.server) {
		if found.AnonymousDomain == "" && v.stream.AdmitsAnonymous(ctx, v.bot.login, host) {
			found.AnonymousDomain = host
		}
	}
	return found
}

// deaf is the handler of a check.
type deaf struct{}

func (deaf) Online(error)         {}
func (deaf) InRoom(error)         {}
func (deaf) Message(chat.Message) {}
func (deaf) Befriended(string)    {}
