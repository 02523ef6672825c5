package room

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// meters are a room's Prometheus metrics. They outlive a term.
type meters struct {
	players, games, tables  prometheus.Gauge
	linkQueue, commandQueue prometheus.Gauge
	known, ready            prometheus.Gauge
	moves, reconnections    prometheus.Counter
	moveDelay, commits      prometheus.Histogram
}

// newMeters registers nothing if the registry is nil.
func newMeters(registry prometheus.Registerer, room string) *meters {
	auto, labels := promauto.With(registry), prometheus.Labels{"room": room}
	gauge := func(name, help string) prometheus.Gauge {
		return auto.NewGauge(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels})
	}
	counter := func(name, help string) prometheus.Counter {
		return auto.NewCounter(prometheus.CounterOpts{Name: name, Help: help, ConstLabels: labels})
	}
	seconds := func(name, help string) prometheus.Histogram {
		buckets := []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 5}
		return auto.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, ConstLabels: labels, Buckets: buckets})
	}
	return &meters{
		ready:         gauge("herna_room_ready", "1 while this referee holds the room and a game can be played."),
		players:       gauge("herna_players_online", "People in the room."),
		known:         gauge("herna_people_known", "People that the referee holds in memory, those who have just left included."),
		games:         gauge("herna_games_running", "Games being played."),
		tables:        gauge("herna_tables_open", "Open tables."),
		linkQueue:     gauge("herna_link_queue_bytes", "Bytes waiting to be sent to the XMPP server."),
		commandQueue:  gauge("herna_command_queue", "Commands waiting for the referee."),
		moves:         counter("herna_moves_total", "Actions accepted on the board."),
		reconnections: counter("herna_link_reconnections_total", "Times that the connection to the XMPP server was lost."),
		moveDelay:     seconds("herna_move_delay_seconds", "From receiving a move to announcing it, its commit included."),
		commits:       seconds("herna_commit_seconds", "Time taken by a group commit."),
	}
}

func (m *meters) read(h *hall) {
	m.ready.Set(0)
	if h.ready.Load() {
		m.ready.Set(1)
	}
	m.players.Set(float64(len(h.byNick)))
	m.known.Set(float64(len(h.people)))
	m.games.Set(float64(h.games))
	m.tables.Set(float64(len(h.tables)))
	m.linkQueue.Set(float64(h.link.Load().Queued))
	m.commandQueue.Set(float64(len(h.queued)))
}
