package events

import (
	"context"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/contests"
)

// tellCalledOff runs in the background, so that it covers what a referee cancels too.
func (f *feature) tellCalledOff(ctx context.Context) error {
	return contests.TellCalledOff(ctx, f.Store, func(e contests.Event, language string) (subject, body string) {
		words := locale.For(language)
		starts := words.DateTime(e.Starts.In(f.Zone)) + " (" + f.Zone.String() + ")"
		return words.T("tournament.letter.subject", "name", e.Name),
			words.T("tournament.letter.body", "name", e.Name, "starts", starts) + "\n" + words.T(heading{e}.Why())
	})
}
