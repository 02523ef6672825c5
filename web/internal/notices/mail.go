package notices

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
)

const longestSubject = 100

// mail sends a parcel as one message.
func (f *feature) mail(ctx context.Context, p bell.Parcel) error {
	words := locale.For(p.Language)
	message := mailer.Message{To: p.Address, Unsubscribe: f.PublicURL + unsubscribePath + p.Handle}
	message.Subject = words.T("bell.several", "hall", f.Hall().Name(), "count", len(p.Notices))
	identity := []byte(p.Handle)
	var body strings.Builder
	for _, n := range p.Notices {
		text := n.Text(words, f.Zone)
		fmt.Fprintf(&body, "%s\n%s\n\n", text, f.PublicURL+kit.LocalPath(n.Link))
		identity = fmt.Append(identity, " ", n.ID)
		if len(p.Notices) == 1 {
			message.Subject = shorten(text, longestSubject)
		}
	}
	body.WriteString("-- \n" + words.T("bell.mail.footer", "nick", p.Nick, "settings", f.PublicURL+settingsPath, "stop", message.Unsubscribe) + "\n")
	message.ID, message.Body = fmt.Sprintf("%.16x", sha256.Sum256(identity)), body.String()
	err := f.mailer.Deliver(ctx, message)
	if errors.Is(err, mailer.ErrRefused) {
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	return err
}
