package xmppbot

import (
	"context"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	offer(l, string(line))
	return len(line), nil
}

func playersDomainMustExist(t *testing.T, v venue) {
	v.config.PlayersDomain = strings.ToUpper(v.ticket.Domain)
	start(t, v.config).stop()

	said := make(logLines, 1)
	v.config.PlayersDomain, v.config.Log = "mistyped.localhost", zerolog.New(said).Level(zerolog.InfoLevel)
	bot, err := New(v.config)
	testenv.Check(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	handler, ended := &running{news: make(chan string, 10)}, make(chan error)
	go func() { ended <- bot.Run(ctx, handler) }()
	first := next(t, said, "a line of the log")
	cancel()
	if err := <-ended; err != nil || len(handler.news) > 0 || !strings.Contains(first, "--xmpp-anonymous-domain") {
		t.Errorf("Run returned %v after %d news, and first said %s", err, len(handler.news), first)
	}
}
