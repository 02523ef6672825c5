package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/platform/clientaddr"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/dbhealth"
)

// checkDurability refuses a server on which the hall would break its promise that killing a process loses nothing.
func (f *serverFlags) checkDurability(ctx context.Context, config store.Config) error {
	if f.DBAcceptLoss {
		return nil
	}
	risks, err := dbhealth.InspectRisks(ctx, config)
	for _, risk := range risks {
		if risk.InCrash {
			return fmt.Errorf("%s, or give --db-accept-loss", risk)
		}
	}
	return err
}

// watchDurability logs each risk when it appears, since SET GLOBAL or a failover can bring one at any time.
func (p *process) watchDurability(ctx context.Context) error {
	if p.DBAcceptLoss {
		return nil
	}
	var known []dbhealth.Risk
	for {
		if risks, err := dbhealth.Risks(ctx, p.store); err == nil { // an outage is reported by those whom it stops
			for _, risk := range risks {
				if !slices.Contains(known, risk) {
					p.log.Error().Msg(risk.String())
				}
			}
			known = risks
		}
		if !sleep(ctx, time.Minute) {
			return nil
		}
	}
}

func (p *process) watchProxies(site http.Handler) http.Handler {
	if strings.HasPrefix(p.PublicURL, "https://") && len(p.proxies) == 0 && p.certificate == nil {
		p.log.Warn().Msg("HTTPS comes from a proxy, and --trusted-proxies names none, so all visitors share one address and one set of limits; herna doctor finds its address")
	}
	return clientaddr.NewWatch(site, p.proxies, p.log)
}
