package stream

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"
)

const (
	dialTimeout = 5 * time.Second
	// loginTimeout is for each target, so that a silent one cannot hide the next.
	loginTimeout = 30 * time.Second
	// maxRedirects is the most that RFC 6120 advises.
	maxRedirects = 5
)

// Open connects and logs in. Every error is a *Fault.
func Open(ctx context.Context, o *Options) (*Stream, error) {
	redirect := redirectIn(o.LastEnd)
	for range maxRedirects + 1 {
		targets, fault := o.targets(ctx, redirect)
		if fault != nil {
			return nil, fault
		}
		result := o.tryEach(ctx, targets)
		if result.fault == nil {
			o.report(result.passed)
			return result.stream, nil
		}
		if redirect = redirectIn(result.fault); redirect == nil {
			o.report(result.passed)
			return nil, result.fault
		}
	}
	return nil, &Fault{
		Step: Connection, Cause: fmt.Errorf("the server redirected the referee more than %d times, last to %q", maxRedirects, redirect.otherHost),
		Remedy: "ask its admin to check see-other-host, or name the right server in --xmpp-addr",
	}
}

// attempt is how far one target let us come.
type attempt struct {
	stream *Stream
	passed []passage
	fault  *Fault
}

type passage struct {
	step   Step
	detail string
}

func (o *Options) report(passed []passage) {
	for _, each := range passed {
		if o.Passed != nil {
			o.Passed(each.step, each.detail)
		}
	}
}

// tryEach goes on to the next target unless one has judged the password or named another
// host. Of several failures it gives the one that came furthest.
func (o *Options) tryEach(ctx context.Context, targets []target) attempt {
	var best attempt
	lasting := true
	for _, target := range targets {
		result := o.try(ctx, target)
		if result.fault == nil || result.stream.identified && result.fault.Lasting || redirectIn(result.fault) != nil {
			return result
		}
		lasting = lasting && result.fault.Lasting && !target.unsure
		if best.fault == nil || slices.Index(steps, result.fault.Step) > slices.Index(steps, best.fault.Step) {
			best = result
		}
	}
	best.fault.Lasting = lasting
	return best
}

func (o *Options) try(ctx context.Context, to target) attempt {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	s := &Stream{target: to, silence: loginTimeout}
	if err := s.dial(ctx, o); err != nil {
		return attempt{s, s.passed, o.explain(err)}
	}
	stop := context.AfterFunc(ctx, s.Close)
	err := s.logIn(ctx, o)
	if !stop() {
		err = fmt.Errorf("no answer from the server: %w", ctx.Err())
	}
	if err != nil {
		s.Close()
		return attempt{s, s.passed, o.explain(err)}
	}
	s.silence = o.Silence
	return attempt{stream: s, passed: s.passed}
}

func (s *Stream) dial(ctx context.Context, o *Options) (err error) {
	if o.Dial != nil {
		s.socket, err = o.Dial(ctx)
		return err
	}
	dialer := net.Dialer{Timeout: dialTimeout, Resolver: o.Resolver}
	s.socket, err = dialer.DialContext(ctx, "tcp", s.target.addr)
	if unknown, ok := errors.AsType[*net.DNSError](err); ok {
		return &Fault{
			Step: DNS, Cause: fmt.Errorf("cannot find %s: %s", unknown.Name, unknown.Err), Lasting: unknown.IsNotFound,
			Remedy: "check the domain in --xmpp-jid, or name the server in --xmpp-addr",
		}
	}
	s.pass(DNS, s.target.addr)
	if err != nil {
		return &Fault{Step: Connection, Cause: err, Remedy: "check that the server runs, and --xmpp-addr"}
	}
	return nil
}
