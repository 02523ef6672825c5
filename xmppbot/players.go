package xmppbot

import "errors"

// awaitPlayersDomain waits for as long as the server says that it cannot deliver to the
// players' domain. Any other answer, or none, is no proof of that.
func (s *session) awaitPlayersDomain() {
	b := s.bot
	for first := true; b.players != ""; first = false {
		_, err := s.ask("get", b.players, query(nsDisco, ""))
		// Without federation, Prosody says not-allowed and ejabberd forbidden.
		refusal, _ := errors.AsType[refusedError](err)
		if refusal != "remote-server-not-found" && refusal != "not-allowed" && refusal != "forbidden" && refusal != "jid-malformed" {
			return
		}
		if first {
			b.log.Error().Err(err).Msgf("the room stays closed: the XMPP server does not serve %s; check --xmpp-anonymous-domain", b.players)
		}
		if !sleep(s.ctx, 5*b.timing.lastRetry) {
			return
		}
	}
}
