package notices

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
)

// pushServices are those of Chrome and its relatives, Chromium, Firefox, Edge and Safari.
// A member names the address that the hall posts to, so no other is ever taken.
var pushServices = regexp.MustCompile(`^https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com|` +
	`[a-z0-9-]+\.notify\.windows\.com|[a-z0-9-]+\.push\.apple\.com)/[!-~]+$`)

const (
	longestPush = 300 // characters, which fit recordSize however they are escaped
	// recordSize is what every push is padded to. Services that relay to phones take less than the standard's 4096.
	recordSize = 2900
	// longestWait is how long a service keeps a push for a browser that is off.
	longestWait = 24 * time.Hour
)

type pusher struct {
	site     *kit.Site
	services *regexp.Regexp
	client   *http.Client
}

func newPusher(s *kit.Site) *pusher {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &pusher{site: s, services: pushServices, client: &http.Client{CheckRedirect: stay}}
}

func (p *pusher) keys(ctx context.Context) (bell.PushKeys, error) {
	return bell.KeepPushKeys(ctx, p.site.Store, webpush.GenerateVAPIDKeys)
}

// shown is what web/client/src/pages/worker.ts makes a notification of.
type shown struct {
	Title string `json:"title"`
	Body  string `json:"body"`
	Link  string `json:"link"`
	Tag   string `json:"tag"`          // a newer one with the same tag takes its place
	ID    int64  `json:"id,omitempty"` // of the notice that a tap marks as read
}

func (p *pusher) word(parcel bell.Parcel) shown {
	words, texts, keys := locale.For(parcel.Language), []string{}, sha256.New()
	for _, n := range parcel.Notices {
		texts = append(texts, n.Text(words, p.site.Zone))
		_, _ = io.WriteString(keys, parcel.AuthSecret+n.Key) // the service sees the tag, and must learn nothing from it
	}
	push := shown{Title: p.site.Hall().Name(), Body: shorten(strings.Join(texts, " "), longestPush), Tag: fmt.Sprintf("%.16x", keys.Sum(nil))}
	if only := parcel.Notices[0]; len(texts) == 1 {
		push.Link, push.ID = kit.LocalPath(only.Link), only.ID
	} else {
		push.Link, push.Title = "/notices", words.T("bell.several", "hall", push.Title, "count", len(texts))
	}
	return push
}

// push sends a parcel as one notification.
func (p *pusher) push(ctx context.Context, parcel bell.Parcel) error {
	if !p.services.MatchString(parcel.Address) {
		return errGone
	}
	keys, err := p.keys(ctx)
	if err != nil {
		return err
	}
	push := p.word(parcel)
	payload, err := json.Marshal(push)
	if err != nil {
		return err
	}
	var life time.Duration
	for _, n := range parcel.Notices {
		life = max(life, n.Expires.Sub(p.site.Store.Now()))
	}
	_, host, _ := strings.Cut(p.site.PublicURL, "://")
	answer, err := webpush.SendNotificationWithContext(ctx, payload,
		&webpush.Subscription{Endpoint: parcel.Address, Keys: webpush.Keys{Auth: parcel.AuthSecret, P256dh: parcel.PublicKey}},
		&webpush.Options{
			HTTPClient: p.client, RecordSize: recordSize, Topic: push.Tag, TTL: int(min(life, longestWait).Seconds()), Urgency: webpush.UrgencyHigh,
			Subscriber: "https://" + host, VAPIDPublicKey: keys.Public, VAPIDPrivateKey: keys.Private,
		})
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err // without the endpoint, which is a secret
	} else if err != nil {
		return err
	}
	_ = answer.Body.Close()
	return outcome(answer.StatusCode, answer.Request.URL.Host)
}

// outcome reads a service's answer (RFC 8030).
func outcome(status int, service string) error {
	switch {
	case status/100 == 2:
		return nil
	case status == http.StatusNotFound, status == http.StatusGone:
		return errGone
	case status == http.StatusRequestTimeout, status == http.StatusTooManyRequests, status/100 == 5:
		return fmt.Errorf("%s answers %d", service, status)
	}
	return fmt.Errorf("%w: %s answers %d", errRefused, service, status)
}
