package jabber

import (
	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store/gateway"
)

// Online hears of the connection, which logs its own faults.
func (g *term) Online(fault error) {
	if fault == nil {
		g.Log.Info().Str("jid", g.Connection.Address()).Msg("the Jabber gateway is online")
	}
	g.report(gateway.State{Up: fault == nil, Fault: health.Problem(fault)})
}

// InRoom hears of the seat in the room.
func (g *term) InRoom(fault error) {
	if fault != nil && fault.Error() != g.current().Fault {
		g.Log.Warn().Err(fault).Msg("the Jabber gateway is not in its room; retrying")
	}
	g.report(gateway.State{Up: true, InRoom: fault == nil, Fault: health.Problem(fault)})
}

func (g *term) report(state gateway.State) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if state == g.state {
		return
	}
	g.state = state
	g.Health.Post(health.Report{Part: health.Gateway, Name: g.Connection.Address(), Problem: state.Fault})
	select {
	case g.changed <- struct{}{}:
	default:
	}
}

func (g *term) current() gateway.State {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.state
}
