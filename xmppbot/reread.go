package xmppbot

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

// correction is the part of a Config that an operator can mend while the bot runs.
type correction struct{ password, addr, caFile string }

func (c *Config) correction() correction { return correction{c.Password, c.Addr, c.CAFile} }

// correct brings a login up to date. Settings that cannot be used leave it as it was.
func (b *Bot) correct(login *stream.Options) {
	if b.reread == nil {
		return
	}
	config, err := b.reread()
	var fresh *Bot
	if err == nil {
		b.tried = config.correction()
		fresh, err = newBot(config)
	}
	if err != nil {
		b.log.Warn().Err(err).Msg("the XMPP settings cannot be reread; going on with the earlier ones")
		return
	}
	login.Password, login.Addr, login.DirectTLS, login.Roots = fresh.login.Password, fresh.login.Addr, fresh.login.DirectTLS, fresh.login.Roots
}

// AwaitCorrection rests after a number of refusals in a row, the longer the more there were, since
// servers ban an address that keeps failing to log in. It returns as soon as the settings
// change, and reports false if ctx ends first. It must not be called while Run runs.
func (b *Bot) AwaitCorrection(ctx context.Context, refusals int) bool {
	rest := 15 * b.timing.lastRetry << min(refusals-1, 4)
	for end := time.Now().Add(rest/2 + rand.N(rest/2)); time.Now().Before(end); {
		if !sleep(ctx, b.timing.lastRetry/2) {
			return false
		}
		if b.reread == nil {
			continue
		}
		if config, err := b.reread(); err == nil && config.correction() != b.tried {
			break
		}
	}
	return true
}
