package xmppbot

import (
	"context"
	"errors"
	"net"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestASurveyLooksUpNoNameThatItGuesses(t *testing.T) {
	t.Parallel()
	// With no anonymous domain, every guess is tried.
	closed := []string{`authentication = "anonymous"`, `authentication = "internal_hashed"`}
	config := asAccount(testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody, Edits: closed})).config
	config.Resolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		t.Error("a name was looked up, though the server's address was given")
		return nil, errors.New("there is no DNS")
	}}
	if found, _, err := newChatter(t, config).Check(t.Context(), func(string, string) {}); err != nil || found.AnonymousDomain != "" {
		t.Errorf("found %+v, %v", found, err)
	}
}
