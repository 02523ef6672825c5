package referee

import (
	"context"

	"github.com/herna-hall/herna/referee/internal/jabber"
)

// GatewayConfig describes the hall's Jabber gateway.
type GatewayConfig jabber.Config

// RunGateway is the gateway whenever it can hold its lease, until ctx ends. No fault ends it.
func RunGateway(ctx context.Context, config GatewayConfig) { jabber.Run(ctx, jabber.Config(config)) }
