package stream

import (
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/xdg-go/scram"
	"gosrc.io/xmpp/stanza"
)

// conversation is one side of a SASL exchange.
type conversation interface {
	Step(challenge string) (response string, err error)
	// Valid reports whether the server has proved all that the mechanism asks of it.
	Valid() bool
}

type plain struct{ user, password string }

func (p plain) Step(string) (string, error) { return "\x00" + p.user + "\x00" + p.password, nil }
func (plain) Valid() bool                   { return true }

func choose(o *Options, offered []string) (string, conversation, error) {
	for _, m := range []struct {
		name string
		hash scram.HashGeneratorFcn
	}{{"SCRAM-SHA-256", scram.SHA256}, {"SCRAM-SHA-1", scram.SHA1}} {
		if slices.Contains(offered, m.name) {
			client, err := m.hash.NewClient(o.JID.Node, o.Password, "")
			if err != nil { // its text would quote the password
				return "", nil, Lasting(Login, "check --xmpp-password", "the password has characters that SASL forbids")
			}
			return m.name, client.NewConversation(), nil
		}
	}
	if slices.Contains(offered, "PLAIN") {
		return "PLAIN", plain{o.JID.Node, o.Password}, nil
	}
	return "", nil, Lasting(Login, "--xmpp-jid must be an account with a password, not on the anonymous domain",
		"%s offers neither SCRAM nor PLAIN, only %q", o.JID.Domain, offered)
}

// authenticate returns the name of the mechanism that it used.
func (s *Stream) authenticate(o *Options, offered []string) (string, error) {
	mechanism, talk, err := choose(o, offered)
	if err != nil {
		return "", err
	}
	s.identified = true
	first, err := talk.Step("")
	if err == nil {
		err = s.send(stanza.SASLAuth{Mechanism: mechanism, Value: encode(first)})
	}
	for finished := false; err == nil && !finished; {
		finished, err = s.continueSASL(o, mechanism, talk)
	}
	return mechanism, err
}

func (s *Stream) continueSASL(o *Options, mechanism string, talk conversation) (finished bool, err error) {
	element, err := s.Next()
	if err != nil {
		return false, err
	}
	data, _ := base64.StdEncoding.DecodeString(string(element.Text())) // Step rejects what is damaged
	switch element.Name() {
	case "challenge":
		response, err := talk.Step(string(data))
		if err == nil {
			_, err = fmt.Fprintf(s, "<response xmlns='%s'>%s</response>", stanza.NSSASL, encode(response))
		}
		return false, err
	case "success":
		if !talk.Valid() {
			_, _ = talk.Step(string(data))
		}
		if !talk.Valid() {
			return false, Lasting(Login, "check --xmpp-addr", "the server could not prove that it knows the account")
		}
		return true, nil
	}
	return false, o.refusedLogin(reasonIn(element, stanza.NSSASL), mechanism)
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
