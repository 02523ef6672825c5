package notices

import (
	"crypto/ecdh"
	"encoding/base64"
	"net/http"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
)

const authSecretBytes = 16 // RFC 8291

// serveWorker serves from the root, since a worker covers only what lies below its own address.
func (f *feature) serveWorker(w http.ResponseWriter, r *http.Request) {
	asset := r.Clone(r.Context())
	asset.URL.Path, asset.URL.RawQuery = "/static/bundle/worker.js", ""
	f.ServeHTTP(w, asset)
}

func (f *feature) showPushKey(r *kit.Request) error {
	keys, err := f.pusher.keys(r.Context())
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, map[string]string{"key": keys.Public})
}

// subscribe takes a browser's PushSubscription.
func (f *feature) subscribe(r *kit.Request) error {
	var browser webpush.Subscription
	if err := r.ReadJSON(&browser); err != nil {
		return err
	}
	if len(browser.Endpoint) > bell.LongestEndpoint || !f.pusher.services.MatchString(browser.Endpoint) {
		return kit.Refuse(http.StatusBadRequest, "unknown-push-service")
	}
	keys, ok := cleanKeys(browser.Keys)
	if !ok {
		return kit.Refuse(http.StatusBadRequest, "bad-push-keys")
	}
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	route := bell.Route{Account: r.Account.ID, Address: browser.Endpoint, PublicKey: keys.P256dh, AuthSecret: keys.Auth}
	if err := bell.Subscribe(r.Context(), f.Store, r.Session, route); err != nil {
		return err
	}
	return r.JSON(http.StatusOK, struct{}{})
}

// cleanKeys encodes them anew, since decoding lets any number of line breaks through.
func cleanKeys(keys webpush.Keys) (_ webpush.Keys, ok bool) {
	coding := base64.RawURLEncoding
	public, badPublic := coding.DecodeString(keys.P256dh)
	auth, badAuth := coding.DecodeString(keys.Auth)
	_, offCurve := ecdh.P256().NewPublicKey(public)
	return webpush.Keys{P256dh: coding.EncodeToString(public), Auth: coding.EncodeToString(auth)},
		badPublic == nil && badAuth == nil && offCurve == nil && len(auth) == authSecretBytes
}

func (f *feature) stopPushes(r *kit.Request) error {
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	if err := bell.Unsubscribe(r.Context(), f.Store, r.Account.ID, r.Session); err != nil {
		return err
	}
	return r.JSON(http.StatusOK, struct{}{})
}
