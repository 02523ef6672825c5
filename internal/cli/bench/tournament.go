package bench

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Tournament is a Swiss event to be played through a hall.
type Tournament struct {
	Hall            *Hall
	Players, Rounds int
	Progress        func(doing string, total int) *progressbar.ProgressBar
	// OnTable, if set, sees every change at the players' tables.
	OnTable func(wire.Table)
}

// TournamentResult is the event as the hall has stored it.
type TournamentResult struct {
	Event     int64                `json:"event"`
	Seconds   float64              `json:"seconds"` // from the first pairing to the last result
	Rounds    [][]TournamentGame   `json:"rounds"`
	Standings []TournamentStanding `json:"standings"`
}

// TournamentGame is one board, with the first player's score. Second is nil for a bye.
type TournamentGame struct {
	First  string  `json:"first"`
	Second *string `json:"second"`
	Score  float64 `json:"score"`
}

// TournamentStanding is a line of the final table.
type TournamentStanding struct {
	Nick   string  `json:"nick"`
	Points float64 `json:"points"`
}

// stalledAfter is how long a tournament may go without any news before the run gives up.
const stalledAfter = 3 * time.Minute

// RunTournament signs up the players, has the first of them organise the event,
// and plays every game of it move by move.
func RunTournament(ctx context.Context, t Tournament) (TournamentResult, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	stalled := time.AfterFunc(stalledAfter, func() { fail(fmt.Errorf("the tournament made no progress for %v", stalledAfter)) })
	defer stalled.Stop()
	field, prefix := make([]*entrant, t.Players), "cup"+strings.ToLower(rand.Text()[:5])
	for i := range field {
		field[i] = newEntrant(t, fmt.Sprintf("%s-%d", prefix, i+1), func() { stalled.Reset(stalledAfter) })
	}
	defer func() {
		var leaving sync.WaitGroup
		for _, e := range field {
			leaving.Go(e.leave)
		}
		leaving.Wait()
	}()
	arrivals := crowd{hall: t.Hall, plan: Plan{Progress: t.Progress}}
	if err := arrivals.inParallel(ctx, "signing up", len(field), func(ctx context.Context, i int) error { return field[i].arrive(ctx) }); err != nil {
		return TournamentResult{}, cmp.Or(context.Cause(ctx), err)
	}
	result, err := t.play(ctx, field, &arrivals)
	return result, cmp.Or(context.Cause(ctx), err)
}

func (t Tournament) play(ctx context.Context, field []*entrant, arrivals *crowd) (TournamentResult, error) {
	organiser := field[0]
	var result TournamentResult
	err := organiser.site.Call(ctx, "/api/v1/events", map[string]any{
		"name": "Benchmark", "starts": time.Now().Add(9 * time.Minute), "game": "gomoku", "minutes": 10,
		"rounds": t.Rounds, "capacity": t.Players,
	}, &result)
	if err != nil {
		return result, fmt.Errorf("creating the tournament: %w", err)
	}
	if err := arrivals.inParallel(ctx, "entering", len(field), func(ctx context.Context, i int) error {
		return field[i].insist(ctx, wire.EventCommand{Op: "event.enter", Event: result.Event})
	}); err != nil {
		return result, err
	}
	began := time.Now()
	if err := organiser.client.Do(ctx, wire.EventCommand{Op: "event.hurry", Event: result.Event}, nil); err != nil {
		return result, fmt.Errorf("starting the tournament: %w", err)
	}
	bar := t.Progress("playing", t.Players/2*t.Rounds)
	defer bar.Close()
	group, playing := errgroup.WithContext(ctx)
	for _, e := range field {
		group.Go(func() error { return e.play(playing, result.Event, bar) })
	}
	if err := group.Wait(); err != nil {
		return result, err
	}
	result.Seconds = time.Since(began).Round(time.Millisecond).Seconds()
	err = result.read(ctx, organiser.site)
	return result, err
}

func (r *TournamentResult) read(ctx context.Context, site *hallclient.Site) error {
	var stored struct {
		Pairings  [][]wire.EventBoard
		Standings []TournamentStanding
	}
	if err := site.Call(ctx, fmt.Sprint("/api/v1/events/", r.Event), nil, &stored); err != nil {
		return err
	}
	r.Standings, r.Rounds = stored.Standings, make([][]TournamentGame, len(stored.Pairings))
	for round, boards := range stored.Pairings {
		for _, b := range boards {
			outcome := pairing.Outcome(b.Outcome)
			game := TournamentGame{First: b.First, Score: outcome.Points()[0]}
			if outcome != pairing.Bye {
				game.Second = &b.Second
			}
			if outcome != pairing.Bye && !outcome.Played() {
				return fmt.Errorf("board %d of round %d was not played (%q)", b.Board, round+1, b.Outcome)
			}
			r.Rounds[round] = append(r.Rounds[round], game)
		}
	}
	return nil
}

// Print writes the result for people.
func (r TournamentResult) Print(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%d players played %d rounds in %.1f s.\n\n", len(r.Standings), len(r.Rounds), r.Seconds)
	for i, s := range r.Standings {
		fmt.Fprintf(&text, "%4d  %-16s %4.1f\n", i+1, s.Nick, s.Points)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
