package releases

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// person is one of the cast, with a cookie jar and perhaps a tab in the room.
type person struct {
	*cast
	name   string
	site   *hallclient.Site
	client *hallclient.Client

	mu    sync.Mutex
	inbox []string
}

func (p *person) request(method, path, kind string, body io.Reader) (int, []byte) {
	request := must(http.NewRequestWithContext(p.ctx, method, p.url+path, body))(p.t)
	request.Header.Set("Content-Type", kind)
	response, err := p.site.HTTP.Do(request)
	testenv.Check(p.t, err)
	defer response.Body.Close()
	return response.StatusCode, must(io.ReadAll(response.Body))(p.t)
}

func (p *person) uploadPhoto(path string) string {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	testenv.Check(p.t, png.Encode(must(form.CreateFormFile("photo", "me.png"))(p.t), image.NewGray(image.Rect(0, 0, 400, 400))))
	testenv.Check(p.t, form.Close())
	status, _ := p.request(http.MethodPost, path, form.FormDataContentType(), &body)
	return strconv.Itoa(status)
}

func (p *person) connect() string {
	ticket := must(p.site.Ticket(p.ctx, ""))(p.t)
	sameTicket := func(context.Context) (wire.Ticket, error) { return ticket, nil }
	p.client = must(hallclient.Connect(p.ctx, p.site, hallclient.Options{Timeout: patience, Ticket: sameTicket, OnEvent: func(message []byte) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.inbox = append(p.inbox, recorded(message))
	}}))(p.t)
	return p.command(`{"op":"hello","token":"` + ticket.Token + `"}`) // repeated, it gives the welcome as it was sent
}

// send tries again when it is too quick for the referee, as the protocol says.
func (p *person) send(command string) (answer json.RawMessage, err error) {
	for {
		if err = p.client.Do(p.ctx, []byte(command), &answer); !errors.Is(err, wire.RateLimited) {
			return answer, err
		}
		time.Sleep(pollEvery)
	}
}

func (p *person) command(command string) string {
	answer, err := p.send(command)
	if refusal, refused := errors.AsType[wire.Refusal](err); refused {
		return "refused " + recorded(wire.Encode(refusal))
	}
	testenv.Check(p.t, err)
	return p.note(answer)
}

// openNext takes the chance out of who opens: the two play short games at the latest table until the other has just opened.
func (p *person) openNext(other *person) string {
	at := func(op string) string { return `{"op":"` + op + `","table":` + p.latest["table"] + `}` }
	for opener := p; opener == p; {
		p.command(at("start"))
		other.command(at("start"))
		if p.command(at("state")); p.latest["turn"] != p.client.Nick() {
			opener = other
		}
		opener.command(`{"op":"move","at":"h8","table":` + p.latest["table"] + `,"step":` + p.latest["step"] + `}`)
		opener.command(at("resign"))
	}
	for _, each := range p.people {
		each.drain()
	}
	return "ok"
}

// drain takes every message that the referee has sent so far.
func (p *person) drain() []string {
	if p.client != nil {
		must(p.send(`{"op":"ping"}`))(p.t)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	messages := p.inbox
	p.inbox = nil
	return messages
}

// await waits for a message, passing over those that a later release has added.
func (p *person) await(want, after string) {
	var passed []string
	for p.ctx.Err() == nil {
		p.mu.Lock()
		var next string
		if len(p.inbox) > 0 {
			next, p.inbox = p.inbox[0], p.inbox[1:]
		}
		p.mu.Unlock()
		switch {
		case keeps(next, want):
			return
		case next == "":
			time.Sleep(time.Millisecond)
		default:
			passed = append(passed, next)
		}
	}
	p.t.Fatalf("%s\n%s was not sent %s\nbut %s", after, p.name, want, strings.Join(passed, "\n    "))
}
