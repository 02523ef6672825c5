package main

import (
	"context"
	"fmt"
	"net"

	"github.com/alecthomas/kong"
)

// takePorts gives a lone referee no HTTPS, so that it can share the site's settings.
func (p *process) takePorts(ctx context.Context, parsed *kong.Context, runs parts) (err error) {
	if runs.site {
		if err := p.settleHTTPS(parsed); err != nil {
			return err
		}
		if p.Domain != "" {
			return p.listenForHTTPS(ctx)
		}
	}
	p.listener, err = listen(ctx, "--listen", p.Listen)
	p.plain = p.listener
	return err
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give a free address such as 127.0.0.1:8081", flag, err)
	}
	return listener, nil
}
