package stream

import (
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	nsStreamErrors = "urn:ietf:params:xml:ns:xmpp-streams"
	nsStanzaErrors = "urn:ietf:params:xml:ns:xmpp-stanzas"

	checkPort = "--xmpp-addr must name the client port (5222), with tls:// before it one for direct TLS (5223), " +
		"or with --xmpp-component the component port (5347)"
	askAdmin = "ask the server's admin, whose log may say more"
)

// Error is a stream error: the server's last word.
type Error struct {
	reason
	otherHost string // of see-other-host
	from      target
}

func (e *Error) Error() string { return "the server ended the stream: " + e.String() }

func redirectIn(err error) *Error {
	if ended, ok := errors.AsType[*Error](err); ok && ended.otherHost != "" {
		return ended
	}
	return nil
}

func (s *Stream) streamError(element xmlstream.Element) *Error {
	other, _ := element.Child("see-other-host", nsStreamErrors)
	return &Error{reason: reasonIn(element, nsStreamErrors), otherHost: strings.TrimSpace(string(other.Text())), from: s.target}
}

// reason is a condition of RFC 6120, and the server's own words for it.
type reason struct{ condition, text string }

// reasonIn passes over an application's own condition.
func reasonIn(failure xmlstream.Element, namespace string) reason {
	found := reason{condition: "undefined-condition"}
	for child := range failure.Children() {
		switch {
		case child.Is("text"):
			found.text = string(child.Text())
		case child.In(namespace), child.Attr("xmlns") == "" && found.condition == "undefined-condition":
			found.condition = child.Name()
		}
	}
	return found
}

func (r reason) String() string {
	if r.text == "" {
		return r.condition
	}
	return fmt.Sprintf("%s (%.300q)", r.condition, r.text)
}

// explain gives a remedy to the errors that can come at any step.
func (o *Options) explain(err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault
	}
	if errors.Is(err, xmlstream.ErrNotXMPP) {
		return Lasting(Connection, checkPort, "%w", err)
	}
	ended, ok := errors.AsType[*Error](err)
	if !ok {
		return &Fault{Step: Connection, Cause: err, Remedy: "see the server's log; " + checkPort}
	}
	switch condition := ended.condition; {
	case condition == "not-authorized" && o.Component:
		return Lasting(Login, "check --xmpp-jid and --xmpp-password", "the server refused the secret of %s: %s", o.JID.Domain, ended.reason)
	case condition == "conflict" && o.Component:
		return &Fault{Step: Login, Cause: err, Remedy: "give each referee a component domain of its own"}
	case condition == "host-unknown", condition == "host-gone":
		return Lasting(Login, "check --xmpp-jid; "+checkPort, "the server does not serve %s on this port: %s", o.JID.Domain, ended.reason)
	case condition == "invalid-namespace", condition == "unsupported-version":
		return Lasting(Connection, checkPort, "%w", err)
	case condition == "policy-violation": // such as a ban on this address, which ends by itself
		return &Fault{Step: Connection, Cause: err, Remedy: askAdmin, Unwelcome: true}
	}
	return &Fault{Step: Connection, Cause: err, Remedy: "if this lasts, " + askAdmin}
}

// refusedLogin explains a SASL failure (RFC 6120, 6.5). Only not-authorized blames the password.
func (o *Options) refusedLogin(why reason, mechanism string) *Fault {
	account := o.JID.Bare()
	switch why.condition {
	case "not-authorized":
		return Lasting(Login, "check --xmpp-jid and --xmpp-password", "the server refused the password of %s: %s", account, why)
	case "account-disabled":
		return Lasting(Login, "ask the server's admin to enable it", "the account %s is disabled: %s", account, why)
	case "credentials-expired":
		return Lasting(Login, "set a new one with an XMPP client, and give it in --xmpp-password", "the password of %s has expired: %s", account, why)
	case "temporary-auth-failure":
		return &Fault{Step: Login, Cause: fmt.Errorf("the server cannot check passwords now: %s", why), Remedy: "if this lasts, " + askAdmin}
	case "invalid-mechanism", "mechanism-too-weak", "encryption-required":
		return Lasting(Login, "ask the server's admin to allow SCRAM without channel binding",
			"the server does not let %s log in by %s: %s", account, mechanism, why)
	}
	return Lasting(Login, askAdmin, "the server refused the login of %s by %s: %s", account, mechanism, why)
}
