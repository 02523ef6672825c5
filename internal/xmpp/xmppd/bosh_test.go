package xmppd

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

// script drives the BOSH handler by hand, on synctest's clock.
type script struct {
	t      *testing.T
	server *Server
	sid    string
}

const (
	authXML = "<auth xmlns='" + nsSASL + "' mechanism='ANONYMOUS'/>"
	bindXML = "<iq type='set' id='b'><bind xmlns='" + nsBind + "'/></iq>"
)

// runScript hands over a session that has logged in with the rids up to 4.
func runScript(t *testing.T, test func(*testing.T, *script)) {
	synctest.Test(t, func(t *testing.T) {
		s := &script{t: t, server: New(Config{})}
		defer s.server.Close()
		created, _ := xmlstream.Parse([]byte(<-s.post(1, "to='herna' hold='1' wait='30'", "")))
		s.sid = created.Attr("sid")
		s.answered(s.post(2, "", authXML), "<success")
		s.answered(s.post(3, "xmpp:restart='true'", ""), "<bind")
		s.answered(s.post(4, "", bindXML), "<jid>")
		test(t, s)
	})
}

func (s *script) post(rid int, attributes, content string) <-chan string {
	return s.postRaw(s.t.Context(), fmt.Sprintf("<body xmlns='%s' rid='%d' sid='%s' %s>%s</body>", nsBOSH, rid, s.sid, attributes, content))
}

func (s *script) postRaw(ctx context.Context, body string) <-chan string {
	response := make(chan string, 1)
	go func() {
		w := httptest.NewRecorder()
		s.server.BOSH().ServeHTTP(w, httptest.NewRequestWithContext(ctx, http.MethodPost, "/", strings.NewReader(body)))
		response <- w.Body.String()
	}()
	synctest.Wait()
	return response
}

func (s *script) answered(response <-chan string, parts ...string) string {
	s.t.Helper()
	if synctest.Wait(); len(response) == 0 {
		s.t.Fatalf("still held, expected %q", parts)
	}
	body := <-response
	mustContain(s.t, body, parts...)
	return body
}

func (s *script) held(response <-chan string) {
	s.t.Helper()
	if synctest.Wait(); len(response) > 0 {
		s.t.Fatalf("answered with %s", <-response)
	}
}

func ping(id string) string { return "<iq type='get' id='" + id + "'>" + pingXML + "</iq>" }

const emptyBody = bodyTag + "></body>"

func TestBOSHReadsRequestsInOrder(t *testing.T) {
	runScript(t, func(_ *testing.T, s *script) {
		overtaker := s.post(6, "", ping("second"))
		s.held(overtaker)
		s.answered(s.post(5, "", ping("first")), "first")
		s.answered(overtaker, "second")
	})
}

func TestBOSHResendsWithoutRepeating(t *testing.T) {
	runScript(t, func(t *testing.T, s *script) {
		original := s.answered(s.post(5, "", ping("once")), "once")
		if again := s.answered(s.post(5, "", ping("once"))); again != original {
			t.Errorf("resent as %s", again)
		}
		first := s.post(6, "", "")
		second := s.post(6, "", "")
		s.answered(first, "type='error'")
		s.held(second)
		s.post(7, "", ping("next"))
		if body := s.answered(second, "next"); strings.Contains(body, "once") {
			t.Errorf("a stanza was handled twice: %s", body)
		}
	})
}

func TestBOSHKeepsTheAnswerToABrokenRequest(t *testing.T) {
	runScript(t, func(t *testing.T, s *script) {
		ctx, cut := context.WithCancel(t.Context())
		poll := s.postRaw(ctx, fmt.Sprintf("<body xmlns='%s' rid='5' sid='%s'/>", nsBOSH, s.sid))
		cut()
		<-poll
		s.post(6, "", ping("kept"))
		s.answered(s.post(5, "", ""), "kept")
	})
}

func TestBOSHHoldsOneRequestForItsWait(t *testing.T) {
	runScript(t, func(_ *testing.T, s *script) {
		older := s.post(5, "", "")
		newer := s.post(6, "", "")
		s.answered(older, emptyBody)
		unanswerable := s.post(7, "", "<presence/><iq type='get' to='' id='x'/>")
		s.answered(newer, "id='x'")
		time.Sleep(30*time.Second - time.Millisecond)
		s.held(unanswerable)
		time.Sleep(time.Millisecond)
		s.answered(unanswerable, emptyBody)
	})
}

func TestBOSHSessionLivesWhilePolledAndNoLonger(t *testing.T) {
	runScript(t, func(t *testing.T, s *script) {
		// A tab in the background may run its timers only once a minute.
		rid := 5
		for ; rid < 15; rid++ {
			mustContain(t, <-s.post(rid, "", ""), emptyBody)
			time.Sleep(time.Minute)
		}
		time.Sleep(31 * time.Second)
		s.answered(s.post(rid, "", ""), "type='terminate'", "item-not-found")
	})
}

func TestBOSHEndsOnARIDOutsideTheWindow(t *testing.T) {
	for _, rid := range []int{1, 8} {
		runScript(t, func(t *testing.T, s *script) {
			poll := s.post(5, "", "")
			s.answered(s.post(rid, "", ""), "item-not-found")
			s.answered(poll, "type='terminate'")
			if s.server.Sessions() != 0 {
				t.Error("the session lives on")
			}
		})
	}
}

// FuzzBOSH sends one request a line to a live session, with a digit in front
// for its rid. Every one must get a well-formed answer, and nothing may be left.
func FuzzBOSH(f *testing.F) {
	f.Add("5>" + ping("a") + "\n7>\n6><presence to='" + roomJID + "/n'/>\n6>")
	f.Add("5 xmpp:restart='true'>\n6 type='terminate'><presence type='unavailable'/>")
	f.Add("5><message to='&apos;&lt;@x' id='&#10;'><a:b/></message>\n!<body xmlns='" + nsBOSH + "' rid='1' to='herna' wait='0' hold='0'/>")
	f.Fuzz(func(t *testing.T, requests string) {
		runScript(t, func(t *testing.T, s *script) {
			var responses []<-chan string
			for line := range strings.Lines(requests) {
				body := line[1:]
				if line[0] != '!' {
					body = fmt.Sprintf("<body xmlns='%s' sid='%s' rid='%c'%s</body>", nsBOSH, s.sid, line[0], line[1:])
				}
				if responses = append(responses, s.postRaw(t.Context(), body)); len(responses) == 20 {
					break
				}
			}
			for _, response := range responses {
				body := <-response
				if e, err := xmlstream.Parse([]byte(body)); err != nil || !e.Is("body") {
					t.Fatalf("answered %q: %v", body, err)
				}
			}
			time.Sleep(2 * s.server.config.IdleTimeout)
			if s.server.Sessions() != 0 || s.server.queued.Load() != 0 {
				t.Fatalf("%d sessions and %d bytes are left", s.server.Sessions(), s.server.queued.Load())
			}
		})
	})
}
