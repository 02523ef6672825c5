package certificate

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"
)

var hostNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// ParseDomain gives a name as certificates have it.
func ParseDomain(text string) (string, error) {
	name, err := hostNames.ToASCII(strings.TrimSuffix(strings.TrimSpace(text), "."))
	if _, notAddress := netip.ParseAddr(name); err != nil || notAddress == nil {
		return "", fmt.Errorf("%q is not a DNS name; write it like hall.example.org, with no https:// and no port", text)
	}
	return name, nil
}

// IsPublic is false for the names that no public authority certifies.
func IsPublic(name string) bool {
	dot := strings.LastIndex(name, ".")
	return dot > 0 && !slices.Contains([]string{"localhost", "local", "internal", "test", "example", "invalid", "arpa"}, name[dot+1:])
}

// Place is where a name points, as this machine sees it.
type Place struct {
	Name string
	// Here and Elsewhere are the name's addresses that this machine has, and has not.
	Here, Elsewhere []netip.Addr
	// Own are the machine's addresses that others could use.
	Own []netip.Addr
}

// Locate looks a name up, with the system's resolver if given none.
func Locate(ctx context.Context, resolver *net.Resolver, name string) Place {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	place := Place{Name: name}
	interfaces, _ := net.InterfaceAddrs() // where they cannot be listed, the machine's addresses go unnamed
	for _, each := range interfaces {
		if own, err := netip.ParsePrefix(each.String()); err == nil && own.Addr().IsGlobalUnicast() {
			place.Own = append(place.Own, own.Addr())
		}
	}
	found, _ := resolver.LookupNetIP(ctx, "ip", name) // any failure leaves it without an address
	for _, address := range found {
		if address = address.Unmap(); address.IsLoopback() || slices.Contains(place.Own, address) {
			place.Here = append(place.Here, address)
		} else {
			place.Elsewhere = append(place.Elsewhere, address)
		}
	}
	return place
}

// newSince is true once a name has come to point here, or anywhere. Addresses that merely rotate do not count.
func (p Place) newSince(old Place) bool {
	return len(p.Here) > len(old.Here) || len(old.Here) > 0 && len(p.Here) > 0 && len(p.Elsewhere) < len(old.Elsewhere) ||
		len(old.Here)+len(old.Elsewhere) == 0 && len(p.Elsewhere) > 0
}

// Advice says what to change when the hall cannot be reached by this name.
func (p Place) Advice() string {
	machine := "this machine"
	if len(p.Own) > 0 {
		machine += " (" + list(p.Own) + ")"
	}
	switch {
	case len(p.Here)+len(p.Elsewhere) == 0:
		return fmt.Sprintf("%s does not point here: no address is found for it; give it an A or AAAA record with the public address of %s", p.Name, machine)
	case len(p.Here) == 0:
		return fmt.Sprintf("%s does not point here: it leads to %s, and not to %s; correct its DNS records, or behind a router forward ports 80 and 443",
			p.Name, list(p.Elsewhere), machine)
	case len(p.Elsewhere) > 0:
		return fmt.Sprintf("%s points here, but also to %s; remove that DNS record, unless a router there forwards ports 80 and 443", p.Name, list(p.Elsewhere))
	}
	return fmt.Sprintf("%s points here (%s), as this machine sees it; open ports 80 and 443 in the firewall, and see that --listen is not a local address", p.Name, list(p.Here))
}

func list(addresses []netip.Addr) string {
	texts := make([]string, len(addresses))
	for i, address := range addresses {
		texts[i] = address.String()
	}
	return strings.Join(texts, ", ")
}
