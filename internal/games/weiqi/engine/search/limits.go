package search

import "time"

// Limits end a search, though never before it has the few playouts that any answer needs.
type Limits struct {
	Playouts int
	// Fewest are made whatever the time.
	Fewest int
	// Deadline may be zero.
	Deadline time.Time
	Done     <-chan struct{}
	// Thrifty ends a search once its best move is unlikely to be overtaken.
	Thrifty bool
}

const (
	fewestPlayouts = 16
	checkEvery     = 8
)

func (l Limits) allow(playouts int) bool {
	if playouts < max(l.Fewest, fewestPlayouts) || playouts%checkEvery != 0 {
		return playouts < max(l.Playouts, fewestPlayouts)
	}
	select {
	case <-l.Done:
		return false
	default:
		return playouts < l.Playouts && (l.Deadline.IsZero() || time.Now().Before(l.Deadline))
	}
}

// left estimates how many playouts may follow those made since a time.
func (l Limits) left(playouts int, since time.Time) float64 {
	left := float64(l.Playouts - playouts)
	if !l.Deadline.IsZero() {
		left = min(left, float64(playouts)*time.Until(l.Deadline).Seconds()/time.Since(since).Seconds())
	}
	return left
}
