package main

import (
	"context"
	"os"

	"github.com/herna-hall/herna/internal/cli/vitals"
)

// name tells this process from the hall's others, and stays the same after a restart.
func (p *process) name() string {
	host, _ := os.Hostname() // without one, the address alone names it
	return host + "/" + p.listener.Addr().String()
}

func (p *process) takeVitals(ctx context.Context) error {
	own := vitals.Vitals{Store: p.store, Board: &p.health, Process: p.name()}
	for own.Take(ctx); sleep(ctx, vitals.Interval); {
		own.Take(ctx)
	}
	return nil
}
