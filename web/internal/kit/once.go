package kit

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/herna-hall/herna/store/presses"
)

// One press does one thing, once. Every posted form of a page carries the page's random stamp. The same stamp
// with the same address and fields is the same press, and gets the first one's answer from whichever process.

const (
	stampField = "once" // also in web/client/src/pages/forms.ts
	pressPoll  = 50 * time.Millisecond
)

var errAlreadySent = Refuse(http.StatusConflict, "already-sent")

// postedForm can match only what a template says, since all that users write is escaped.
var postedForm = regexp.MustCompile(`<form\s[^>]*\bmethod="post"[^>]*>`)

func stampForms(page []byte) []byte {
	return postedForm.ReplaceAll(page, []byte(`$0<input type="hidden" name="`+stampField+`" value="`+rand.Text()+`">`))
}

// Repeatable exempts routes whose forms do no harm when sent twice, and must work each time.
func (s *Site) Repeatable(patterns ...string) { s.repeatable = append(s.repeatable, patterns...) }

// answer is a page or a redirect that has been sent.
type answer struct {
	Status      int
	ContentType string
	Body        []byte
	Location    string
	Cookies     []string
}

// press holds the keys that only a form's sender has. An answer may hold a session
// or a bot's key, so the database gets it sealed.
type press struct {
	secret string
	seal   cipher.AEAD
}

func (r *Request) press(access Access) press {
	digest := sha256.New()
	if access != Public { // a sign-up's second press may already come with the new session
		fmt.Fprintln(digest, r.Account.ID)
	}
	fmt.Fprintln(digest, r.URL.RequestURI(), r.PostForm.Encode())
	digest.Write(r.upload.content)
	key := digest.Sum(nil)
	block, _ := aes.NewCipher(key)                 // fails only on a key of the wrong length
	seal, _ := cipher.NewGCMWithRandomNonce(block) // fails only on another cipher
	return press{string(key), seal}
}

// once guards a handler against a second press.
func once(access Access, handler Handler) Handler {
	return func(r *Request) error {
		p := r.press(access)
		for {
			known, err := presses.Claim(r.Context(), r.site.Store, p.secret)
			switch {
			case err != nil:
				return err
			case known.State == presses.Claimed:
				return r.carryOut(p, handler)
			case known.State == presses.Answered:
				return r.answerAgain(p, known.Answer)
			case known.State == presses.Spent:
				return errAlreadySent
			}
			if err := r.standAside(pressPoll); err != nil {
				return err
			}
		}
	}
}

// carryOut goes on when its sender has gone, since a second click makes the browser abandon the first.
func (r *Request) carryOut(p press, handler Handler) error {
	asked, lasting := r.Request, context.WithoutCancel(r.Context())
	ctx, cancel := context.WithTimeout(lasting, presses.ClaimLife/2)
	defer cancel()
	defer func() { // also after a panic
		r.Request = asked
		if err := r.settle(lasting, p); err != nil {
			r.site.Log.Error().Err(err).Str("route", r.Pattern).Msg("a form's answer was not recorded")
		}
	}()
	r.Request = r.WithContext(ctx)
	return handler(r)
}

func (r *Request) settle(ctx context.Context, p press) error {
	if r.sent.Status == 0 || r.sent.Status >= http.StatusBadRequest {
		return presses.Release(ctx, r.site.Store, p.secret)
	}
	r.sent.Cookies = r.W.Header().Values("Set-Cookie")
	plain, err := json.Marshal(r.sent)
	if err != nil {
		return err
	}
	return presses.Answer(ctx, r.site.Store, p.secret, p.seal.Seal(nil, nil, plain, nil))
}

func (r *Request) answerAgain(p press, sealed []byte) error {
	plain, err := p.seal.Open(nil, nil, sealed, nil)
	if err != nil {
		return err
	}
	var first answer
	if err := json.Unmarshal(plain, &first); err != nil {
		return err
	}
	r.W.Header()["Set-Cookie"] = first.Cookies
	if first.Location != "" {
		return r.Redirect(first.Location)
	}
	r.send(first.Status, first.ContentType, first.Body)
	return nil
}
