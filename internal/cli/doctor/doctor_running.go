package doctor

import (
	"context"
	"errors"
	"fmt"

	"github.com/herna-hall/herna/internal/xmpp/readiness"
)

// checkRunning asks the hall itself, which may have been started with other settings than doctor's.
func (d *doctor) checkRunning(ctx context.Context) (answers bool) {
	const step = "running hall"
	ctx, cancel := context.WithTimeout(ctx, d.Patience)
	defer cancel()
	err := readiness.Ask(ctx, d.Listen)
	reason, shut := errors.AsType[readiness.NotReady](err)
	switch {
	case shut:
		d.fail(step, fmt.Errorf("nobody can play at %s: %w. Its log has the cause; if the other steps pass, it runs with other settings, so restart it", d.Listen, reason))
	case errors.Is(err, context.DeadlineExceeded):
		d.fail(step, fmt.Errorf("%s does not answer within %s; see the hall's log, and restart it", d.Listen, d.Patience))
	case err != nil:
		d.skip(step, fmt.Sprintf("none is at %s: %v", d.Listen, err))
	default:
		d.pass(step, d.Listen+" says that players can get in")
	}
	return shut || err == nil
}
