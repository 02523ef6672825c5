package stream

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// maxTargets bounds the SRV records that are tried.
const maxTargets = 16

// target is a port of the server.
type target struct {
	addr      string
	directTLS bool // TLS comes first (XEP-0368), and not by STARTTLS
	priority  uint16
	// unsure is set on a guess that was made because DNS failed, so its fault proves nothing.
	unsure bool
}

// targets lists where to try, in order. A redirect, if there is one, replaces the configuration.
func (o *Options) targets(ctx context.Context, redirect *Error) ([]target, *Fault) {
	switch {
	case redirect != nil:
		return o.otherHost(ctx, redirect)
	case o.Addr != "" || o.Dial != nil:
		return []target{{addr: o.Addr, directTLS: o.DirectTLS}}, nil
	}
	return o.lookUp(ctx, o.JID.Domain)
}

// otherHost follows RFC 6120, 4.9.3.19. A port is taken to be of the same kind as the one that named it.
func (o *Options) otherHost(ctx context.Context, redirect *Error) ([]target, *Fault) {
	next := target{addr: redirect.otherHost, directTLS: redirect.from.directTLS}
	if _, _, err := net.SplitHostPort(next.addr); err == nil {
		return []target{next}, nil
	}
	host := strings.Trim(next.addr, "[]")
	if net.ParseIP(host) == nil && !o.Component {
		return o.lookUp(ctx, host)
	}
	_, port, _ := net.SplitHostPort(redirect.from.addr)
	if !o.Component && !next.directTLS {
		port = "5222"
	}
	next.addr = net.JoinHostPort(host, port)
	return []target{next}, nil
}

// lookUp follows RFC 6120, 3.2 and XEP-0368: both kinds of SRV record by priority,
// and the domain itself if it has no record of the older kind.
func (o *Options) lookUp(ctx context.Context, domain string) ([]target, *Fault) {
	domain = asciiName(domain)
	direct, _, _ := o.service(ctx, domain, true)
	plain, listed, failed := o.service(ctx, domain, false)
	targets := slices.Concat(direct, plain)
	slices.SortStableFunc(targets, func(a, b target) int { return cmp.Compare(a.priority, b.priority) })
	targets = targets[:min(len(targets), maxTargets)]
	if !listed {
		targets = append(targets, target{addr: net.JoinHostPort(domain, "5222"), unsure: failed})
	}
	if len(targets) == 0 {
		return nil, Lasting(DNS, "check the domain in --xmpp-jid", "%s declares that it has no XMPP service", domain)
	}
	return targets, nil
}

// service reads one kind of SRV record, which the resolver has ordered by priority and weight.
func (o *Options) service(ctx context.Context, domain string, directTLS bool) (targets []target, listed, failed bool) {
	ctx, cancel := context.WithTimeout(ctx, 2*dialTimeout)
	defer cancel()
	name := "xmpp-client"
	if directTLS {
		name = "xmpps-client"
	}
	_, records, err := o.Resolver.LookupSRV(ctx, name, "tcp", domain)
	for _, record := range records {
		if host := strings.TrimSuffix(record.Target, "."); host != "" {
			targets = append(targets, target{addr: net.JoinHostPort(host, strconv.Itoa(int(record.Port))), directTLS: directTLS, priority: record.Priority})
		}
	}
	unknown, ok := errors.AsType[*net.DNSError](err)
	return targets, len(records) > 0, ok && !unknown.IsNotFound
}

// asciiName is a domain as DNS and certificates spell it. One that has no such spelling is left to fail there.
func asciiName(domain string) string {
	if ascii, err := idna.Lookup.ToASCII(domain); err == nil {
		return ascii
	}
	return domain
}
