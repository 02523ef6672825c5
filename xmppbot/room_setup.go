package xmppbot

import (
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/xmppbot/internal/outbox"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

const (
	fieldMembersOnly = "muc#roomconfig_membersonly"
	fieldMaxUsers    = "muc#roomconfig_maxusers"
)

// roomSettings are submitted where the room offers them: ejabberd rejects a form with a field it does not know.
var roomSettings = map[string]string{
	fieldMembersOnly:                   "1",
	"muc#roomconfig_persistentroom":    "1",
	"muc#roomconfig_publicroom":        "0",
	"muc#roomconfig_whois":             "moderators",
	"muc#roomconfig_presencebroadcast": "moderator",
	"muc#roomconfig_changesubject":     "0",
	"muc#roomconfig_allowinvites":      "0",
	"muc#roomconfig_enablelogging":     "0",
	"muc#roomconfig_allowpm":           "none",
	"muc#maxhistoryfetch":              "0",

	// A moderated room on ejabberd 23.01 remembers roles, and lets a former member back in.
	"muc#roomconfig_moderatedroom": "0",

	// Prosody's own
	"muc#roomconfig_enablearchiving":                                "0",
	"muc#roomconfig_historylength":                                  "0",
	"{http://prosody.im/protocol/muc}roomconfig_allowmemberinvites": "0",

	// ejabberd's own
	"allow_private_messages": "0",
	"allow_query_users":      "0",
	"allow_subscription":     "0",
	"mam":                    "0",
	"public_list":            "0",
}

// establish enters the room, creating it if need be, configures it and removes its members.
func (r *room) establish() error {
	if err := r.enter(); err != nil {
		return err
	}
	if _, err := r.configure(); err != nil {
		return err
	}
	if err := r.members.sweep(); err != nil {
		return r.explain("list the members of", err)
	}
	drain(r.lost)
	r.ready.Store(true)
	return nil
}

// enter takes a new random nickname each time, so that nobody can be holding it.
func (r *room) enter() error {
	s, seat := r.s, r.jid+"/referee-"+randomName()
	r.mu.Lock()
	r.seat, r.echoDue = seat, time.Time{}
	clear(r.spared)
	r.mu.Unlock()
	drain(r.entered)
	if old := s.bot.lastSeat.Swap(&seat); old != nil {
		s.out.Push(outbox.Urgent, outbox.Item{Head: s.bot.stanzas.stanza("presence", "unavailable", "", *old, "")})
	}
	switch answer, err := s.knock(seat, r.entered); {
	case err != nil:
		return r.explain("enter", err)
	case answer.Has("type", "error"):
		return r.explain("enter", refusedError(condition(answer)))
	case !occupantOf(answer).Has("affiliation", "owner"):
		return r.squatted()
	}
	return nil
}

// knock asks for the seat until the room answers: ejabberd silently drops
// whatever reaches a room that is closing, as an empty one may at any time.
func (s *session) knock(seat string, entered <-chan xmlstream.Element) (xmlstream.Element, error) {
	const join = "<x xmlns='" + nsMUC + "'><history maxstanzas='0'/></x>"
	patience := time.After(s.bot.timing.answer)
	for again := s.bot.timing.knock; ; again *= 2 {
		s.out.Push(outbox.Urgent, outbox.Item{Head: s.bot.stanzas.stanza("presence", "", "", seat, join)})
		select {
		case answer := <-entered:
			return answer, nil
		case <-s.ctx.Done():
			return xmlstream.Element{}, errUnsent
		case <-patience:
			return xmlstream.Element{}, errNoAnswer
		case <-time.After(again):
		}
	}
}

func (r *room) squatted() error {
	remedy := fmt.Sprintf("choose another --xmpp-room, or ask the server's admin to make %s its owner", bare(r.s.jid))
	if r.s.bot.login.Component {
		remedy += " (on Prosody: list it in the room service's admins, and set component_admins_as_room_owners = true)"
	}
	return stream.Lasting(stream.Room, remedy, "%s belongs to somebody else", r.jid)
}

// explain turns the room's refusal into advice.
func (r *room) explain(action string, err error) error {
	fault := &stream.Fault{
		Step: stream.Room, Cause: fmt.Errorf("cannot %s %s: %w", action, r.jid, err),
		Remedy: "check that --xmpp-room is on the server's room service (MUC)",
	}
	switch refusal, _ := errors.AsType[refusedError](err); refusal {
	case "registration-required", "not-authorized", "conflict":
		return r.squatted()
	case "forbidden", "not-allowed", "gone", "item-not-found", "not-acceptable":
		fault.Lasting = true
		fault.Remedy = fmt.Sprintf("check --xmpp-room, and ask the server's admin to let %s create a persistent room there, or to make it the owner of this one", bare(r.s.jid))
	case "remote-server-not-found", "service-unavailable", "jid-malformed", "feature-not-implemented":
		fault.Lasting = true
	}
	return fault
}

// form fetches the room's configuration, which only an owner may.
func (r *room) form() (*stanza.Form, error) {
	answer, err := r.s.ask("get", r.jid, query(nsOwner, ""))
	if err != nil {
		return nil, err
	}
	return formIn(answer)
}

func formIn(answer xmlstream.Element) (*stanza.Form, error) {
	content, _ := answer.Child("query", nsOwner)
	x, _ := content.Child("x", nsForm)
	form := &stanza.Form{}
	if err := xml.Unmarshal(x.Raw, form); err != nil {
		return nil, fmt.Errorf("its configuration form is unreadable: %w", err)
	}
	return form, nil
}

// configure returns the form as the room offered it.
func (r *room) configure() (*stanza.Form, error) {
	offered, err := r.form()
	if err != nil {
		return nil, r.explain("configure", err)
	}
	var fields []*stanza.Field
	var guarded bool
	for _, field := range offered.Fields {
		value := roomSettings[field.Var]
		if field.Var == fieldMaxUsers {
			var limit int
			value, limit = mostOccupants(field)
			r.seats.Store(int64(limit))
		}
		if value != "" {
			fields = append(fields, &stanza.Field{Var: field.Var, ValuesList: []string{value}})
		}
		guarded = guarded || field.Var == fieldMembersOnly
	}
	if !guarded {
		return nil, stream.Lasting(stream.Room, "ask the server's admin to allow members-only rooms", "%s cannot be made members-only", r.jid)
	}
	if err := r.s.submitForm(r.jid, fields); err != nil {
		return nil, r.explain("configure", err)
	}
	return offered, nil
}

func (s *session) submitForm(room string, fields []*stanza.Field) error {
	fields = append([]*stanza.Field{{Var: "FORM_TYPE", ValuesList: []string{nsMUC + "#roomconfig"}}}, fields...)
	submitted, err := xml.Marshal(stanza.NewForm(fields, stanza.FormTypeSubmit))
	if err == nil {
		_, err = s.ask("set", room, query(nsOwner, string(submitted)))
	}
	return err
}

// mostOccupants picks the highest limit on offer. One that is not a number is no limit.
func mostOccupants(field *stanza.Field) (value string, limit int) {
	for _, option := range field.Options {
		for _, candidate := range option.ValuesList {
			n, err := strconv.Atoi(candidate)
			if err != nil {
				n = math.MaxInt
			}
			if n > limit {
				value, limit = candidate, n
			}
		}
	}
	return value, limit
}
