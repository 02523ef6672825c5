package xmppd

import (
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
)

func (f *fixture) owner() *party {
	referee := f.referee()
	referee.send(presence, roomJID+"/referee", "", "")
	referee.expect("affiliation='owner'", statusSelf)
	referee.expect("<subject/>")
	return referee
}

func (p *party) administer(item string) {
	p.t.Helper()
	p.send(iq, roomJID, "type='set' id='admin'", "<query xmlns='"+nsMUCAdmin+"'><item "+item+"/></query>")
	p.expect("id='admin'", "type='result'")
}

func (f *fixture) member(referee *party, nick string) *party {
	player := f.player(hallclient.WebSocket)
	referee.administer("affiliation='member' jid='" + splitJID(player.jid).bare + "'")
	player.send(presence, roomJID+"/"+nick, "", "")
	player.expect("from='"+roomJID+"/referee'", "affiliation='owner'")
	player.expect("from='"+roomJID+"/"+nick+"'", statusSelf)
	player.expect("<subject/>")
	return player
}

func (p *party) announce(text string) {
	p.t.Helper()
	p.send(message, roomJID, "type='groupchat' id='news'", text)
	p.expect("from='"+roomJID+"/referee'", "id='news'", text)
}

func TestOnlyMembersEnterAndOnlyComponentsRule(t *testing.T) {
	f := start(t, Config{})
	stranger := f.player(hallclient.BOSH)
	stranger.send(presence, roomJID+"/squatter", "", "")
	stranger.expect("type='error'", "not-allowed")

	referee := f.owner()
	stranger.send(presence, roomJID+"/stranger", "", "")
	stranger.expect("type='error'", "registration-required")
	stranger.send(message, roomJID, "type='groupchat'", "")
	stranger.expect("type='error'", "not-acceptable")

	member := f.member(referee, "a")
	member.send(iq, roomJID, "type='set' id='1'", "<query xmlns='"+nsMUCAdmin+"'><item affiliation='member' jid='"+stranger.jid+"'/></query>")
	member.expect("forbidden")
	member.send(presence, roomJID+"/referee", "", "")
	member.expect("conflict")

	referee.administer("affiliation='none' jid='" + member.jid + "'")
	member.expect("type='unavailable'", statusRevoked)
	member.send(presence, roomJID+"/a", "", "")
	member.expect("registration-required")
}

func TestNewsReachesEveryMemberInOrderWithoutHistory(t *testing.T) {
	f := start(t, Config{})
	referee := f.owner()
	referee.announce("<before/>")
	var members []*party
	for i := range 3 * spreadBatch {
		members = append(members, f.member(referee, fmt.Sprint(i)))
	}
	for i := range 5 {
		referee.announce(fmt.Sprintf("<n%d/>", i))
	}
	late := f.member(referee, "late")
	referee.close()
	for _, member := range members {
		for i := range 5 {
			member.expect(fmt.Sprintf("<n%d/>", i))
		}
		member.expect("from='"+roomJID+"/referee'", "type='unavailable'")
	}
	late.expect("type='unavailable'")
}

func TestOnlyOwnersHearAMember(t *testing.T) {
	f := start(t, Config{})
	referee := f.owner()
	speaker, listener := f.member(referee, "speaker"), f.member(referee, "listener")
	speaker.send(message, roomJID+"/listener", "type='chat'", "<psst/>")
	speaker.expect("type='error'")
	speaker.send(message, roomJID, "type='groupchat'", "<forged/>")
	referee.expect("from='"+roomJID+"/speaker'", "<forged/>")
	referee.administer("nick='speaker' role='none'")
	speaker.expect("type='unavailable'", statusKicked)
	referee.announce("<true/>")
	listener.expect("<true/>")
	speaker.expectNothing()
}

func TestReturningOwnerTakesItsNicknameBack(t *testing.T) {
	f := start(t, Config{})
	referee := f.owner()
	member := f.member(referee, "a")
	referee.close()
	member.expect("type='unavailable'")
	member.send(presence, roomJID+"/referee", "", "")
	member.expect("affiliation='member'")
	member.expect("<subject/>")

	referee = f.owner()
	member.expect("type='unavailable'", statusKicked)
	referee.send(iq, roomJID, "type='get' id='list'", "<query xmlns='"+nsMUCAdmin+"'><item affiliation='member'/></query>")
	referee.expect("jid='" + splitJID(member.jid).bare + "'")
}
