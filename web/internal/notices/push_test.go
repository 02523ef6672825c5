package notices

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const pushAPI = "/api/v1/notices/push"

// pushService stands in for a push service and the browser behind it. The hall is told to know no other.
type pushService struct {
	*httptest.Server
	answer   atomic.Int32 // a status; at /hang it gives none
	received chan pushed
	key      *ecdh.PrivateKey
	auth     []byte
}

type pushed struct {
	*http.Request
	body []byte
}

func newPushingHall(t *testing.T) (*hall, *pushService) {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	check(t, err)
	service := &pushService{received: make(chan pushed, 20), key: key, auth: []byte(rand.Text()[:16])}
	service.answer.Store(http.StatusCreated)
	service.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path == "/hang" {
			<-r.Context().Done()
			return
		}
		service.received <- pushed{r, body}
		w.Header().Set("Location", "/moved")
		w.WriteHeader(int(service.answer.Load()))
	}))
	t.Cleanup(service.Close)
	h := newHall(t, nil)
	h.feature.pusher.services = regexp.MustCompile("^" + regexp.QuoteMeta(service.URL+"/"))
	h.feature.pusher.client.Transport = service.Client().Transport
	return h, service
}

func (s *pushService) subscription(path string) string {
	encode := base64.RawURLEncoding.EncodeToString
	return fmt.Sprintf(`{"endpoint":%q,"keys":{"p256dh":%q,"auth":%q}}`, s.URL+path, encode(s.key.PublicKey().Bytes()), encode(s.auth))
}

func (s *pushService) subscribe(b *sitetest.Browser, path string) {
	b.Call(http.MethodPut, pushAPI, s.subscription(path)).Want(http.StatusOK)
}

// decrypt does what a browser does, by RFC 8291.
func (s *pushService) decrypt(t *testing.T, body []byte) (push shown) {
	salt, sender, sealed := body[:16], body[21:86], body[86:]
	theirs, err := ecdh.P256().NewPublicKey(sender)
	check(t, err)
	shared, err := s.key.ECDH(theirs)
	check(t, err)
	derive := func(secret, salt []byte, info string, length int) []byte {
		key, err := hkdf.Key(sha256.New, secret, salt, info, length)
		check(t, err)
		return key
	}
	material := derive(shared, s.auth, "WebPush: info\x00"+string(s.key.PublicKey().Bytes())+string(sender), 32)
	block, err := aes.NewCipher(derive(material, salt, "Content-Encoding: aes128gcm\x00", 16))
	check(t, err)
	gcm, err := cipher.NewGCM(block)
	check(t, err)
	plain, err := gcm.Open(nil, derive(material, salt, "Content-Encoding: nonce\x00", 12), sealed, nil)
	check(t, err)
	check(t, json.Unmarshal([]byte(strings.TrimRight(string(plain), "\x00\x02")), &push))
	return push
}

// pushLater outwaits any pause, delivers, and returns the last of the requests that it wants.
func (h *hall) pushLater(service *pushService, want int) (last pushed) {
	h.T.Helper()
	h.wait(5 * time.Hour)
	if check(h.T, h.feature.pushCourier().deliver(h.T.Context())); len(service.received) != want {
		h.T.Fatalf("the service was asked %d times, want %d", len(service.received), want)
	}
	for range want {
		last = <-service.received
	}
	return last
}

func TestABrowserCanReadItsPushes(t *testing.T) {
	h, service := newPushingHall(t)
	var public struct{ Key string }
	check(t, json.Unmarshal([]byte(h.ann.Get(pushAPI).Want(http.StatusOK).Body), &public))
	service.subscribe(h.ann, "/phone")
	h.turn("a")
	request := h.pushLater(service, 1)
	if push := service.decrypt(t, request.body); push.Body != "It is your turn against Bob." || push.Link != "/games/a" || push.ID != 1 {
		t.Errorf("%+v", push)
	}
	if !strings.HasSuffix(request.Header.Get("Authorization"), ", k="+public.Key) || request.Header.Get("TTL") != "86400" {
		t.Errorf("%v", request.Header)
	}

	h.post(bell.Notice{Account: h.ann.Account.ID, Kind: "event.off", Link: "/" + strings.Repeat("x", 499), Args: bell.Args{"name": strings.Repeat("<", 500)}})
	h.pushLater(service, 1)
	h.turn("b")
	h.turn("c")
	if push := service.decrypt(t, h.pushLater(service, 1).body); push.Title != "2 notices from Herna" || push.Link != "/notices" {
		t.Errorf("%+v", push)
	}
	h.ann.Call(http.MethodDelete, pushAPI, "").Want(http.StatusOK)
	h.turn("d")
	h.pushLater(service, 0)
}

func TestAPushServiceThatRefusesOrFails(t *testing.T) {
	h, service := newPushingHall(t)
	for status, want := range map[int32]struct{ tries, routes int }{
		307: {1, 1}, 403: {1, 1}, 404: {1, 0}, 410: {1, 0}, 429: {bell.MaxAttempts, 1}, 503: {bell.MaxAttempts, 1},
	} {
		t.Log("the service answers", status)
		service.subscribe(h.ann, "/phone")
		service.answer.Store(status)
		h.turn("a")
		for range want.tries {
			h.pushLater(service, 1)
		}
		h.pushLater(service, 0)
		if routes, err := bell.Routes(t.Context(), h.Store, h.ann.Account.ID); err != nil || len(routes) != want.routes {
			t.Errorf("%d routes are left, %v", len(routes), err)
		}
	}
}

func TestAPushThatHangsHoldsUpNothing(t *testing.T) {
	h, service := newPushingHall(t)
	service.subscribe(h.ann, "/hang")
	service.subscribe(h.bob, "/phone")
	h.turn("a")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	patient, begun, stopped := h.feature.pushCourier(), make(chan bool, 2), make(chan error)
	patient.patience = time.Hour
	patient.send = func(ctx context.Context, p bell.Parcel) error {
		begun <- true
		return h.feature.pusher.push(ctx, p)
	}
	go func() { stopped <- patient.deliver(ctx) }()
	<-begun
	h.post(bell.Turn(h.bob.Account.ID, h.ann.Account.ID, "b", 1, "/"))
	<-service.received
	stop()
	<-stopped

	h.wait(time.Minute)
	if parcels, err := bell.Claim(t.Context(), h.Store, bell.Push, 5); err != nil || len(parcels) != 1 || parcels[0].Nick != "Ann" {
		t.Errorf("left to send: %+v, %v", parcels, err)
	}
}

func TestBadSubscriptionsAreRefused(t *testing.T) {
	h, service := newPushingHall(t)
	good := service.subscription("/phone")
	for body, code := range map[string]string{
		strings.Replace(good, "https:", "http:", 1):            "unknown-push-service",
		service.subscription("/" + strings.Repeat("x", 2048)):  "unknown-push-service",
		strings.Replace(good, `"p256dh":"B`, `"p256dh":"A`, 1): "bad-push-keys",
		strings.Replace(good, `"auth":"`, `"auth":"AAAA`, 1):   "bad-push-keys",
	} {
		h.ann.Call(http.MethodPut, pushAPI, body).Want(http.StatusBadRequest, code)
	}
}

// These are only matched as text.
func TestOnlyTheBrowsersServicesAreKnown(t *testing.T) {
	for endpoint, want := range map[string]bool{
		"https://fcm.googleapis.com/wp/a:b": true, "https://updates.push.services.mozilla.com/wpush/v2/a": true,
		"https://wns2-par02p.notify.windows.com/w/?token=a%2b": true, "https://web.push.apple.com/a": true,
		"http://fcm.googleapis.com/a": false, "https://fcm.googleapis.com:8443/a": false, "https://fcm.googleapis.com.other.test/a": false,
		"https://fcm.googleapis.com@other.test/a": false, "https://other.test/.push.apple.com/a": false, "https://web.push.apple.com/a\n": false,
	} {
		if pushServices.MatchString(endpoint) != want {
			t.Errorf("%q is known: %t", endpoint, !want)
		}
	}
}
