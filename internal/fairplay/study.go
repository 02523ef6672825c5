package fairplay

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/studies"
)

const (
	mostMoves = 40 // of one player in one game
	// A move is forced if a beginner would make the same one so many times running.
	beginnerTries = 3
	// studyLease outlasts a slice of work, with its waits for an engine.
	studyLease = time.Minute
)

// The efforts go by positions searched, so that a busy machine judges as an idle one does. Their time is only a last resort.
var (
	beginner = game.Effort{Level: 2, Time: time.Second}
	judge    = game.Effort{Nodes: 20_000, Time: 5 * time.Second}
)

// StudyFor works on the queue of studies for about so long. Any number of processes may do so at once.
// It takes an engine for one short search at a time, as one more asker among those who share them.
func StudyFor(ctx context.Context, s *store.Store, length time.Duration) error {
	for until := time.Now().Add(length); ; {
		study, err := studies.Claim(ctx, s, games.Editions(), studyLease)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		stopped := resume(ctx, s, &study, until)
		if err := cmp.Or(studies.Save(ctx, s, study), stopped); err != nil || !time.Now().Before(until) {
			return err
		}
	}
}

func resume(ctx context.Context, s *store.Store, study *studies.Study, until time.Time) error {
	g, err := played.FindFinished(ctx, s, study.Code)
	if err != nil {
		return err
	}
	play, err := games.Replay(g.Spec, g.Actions...)
	if err != nil {
		study.Done = true // with nothing counted, or a damaged log would stop the queue
		return err
	}
	module, _ := games.Find(g.Game) // Replay has found it
	ctx, cancel := context.WithTimeout(fair.For(ctx, fair.Asker{Address: "fair play"}), studyLease/2)
	defer cancel()
	return advance(ctx, module, play, game.Player(slices.Index(g.Players[:], study.Account)), study, until)
}

// advance judges a player's moves from the study's next step, at least one, until a time or the end.
func advance(ctx context.Context, module *game.Module, play *game.Play, player game.Player, study *studies.Study, until time.Time) error {
	steps := judgedSteps(play, player, module.Lengths.Opening)
	for _, i := range steps {
		if i < study.Next || module.Engine == nil {
			continue
		}
		best, err := unforcedChoice(ctx, module.Engine, play.After(i).Position)
		if err != nil {
			return err
		}
		if study.Next = i + 1; best != "" {
			study.Unforced++
		}
		if best == play.Steps[i].Action {
			study.Agreed++
		}
		if !time.Now().Before(until) {
			return nil
		}
	}
	lines := make([]game.Line, len(steps))
	for k, i := range steps {
		lines[k] = play.Steps[i].Logged()
	}
	countHabits(&study.Figures, lines)
	study.Done = true
	return nil
}

// judgedSteps lists where a player placed a stone past the opening.
func judgedSteps(play *game.Play, player game.Player, opening int) (steps []int) {
	replay := play.After(0)
	for i, step := range play.Steps {
		op, at := game.Operation(step.Action)
		if step.By == player && op == game.OpMove && at != game.Pass && len(replay.Moves) >= opening && len(steps) < mostMoves {
			steps = append(steps, i)
		}
		_, _ = replay.Apply(step.By, step.Action) // each was legal here before
	}
	return steps
}

// unforcedChoice is the engine's move, or "" where the move is forced.
func unforcedChoice(ctx context.Context, engine game.Engine, position game.Position) (string, error) {
	var first string
	for try := range beginnerTries {
		action, err := engine.Suggest(ctx, position.Clone(), beginner)
		if err != nil {
			return "", err
		}
		if try == 0 {
			first = action
		} else if action != first {
			best, err := engine.Suggest(ctx, position, judge)
			return best, cmp.Or(err, ctx.Err()) // a search that was cut short is no judge
		}
	}
	return "", ctx.Err()
}

// countHabits takes in the forced moves too: to take as long over those is what an engine's operator does.
func countHabits(f *studies.Figures, lines []game.Line) {
	var sum, squares float64
	f.Moves, f.Hidden = len(lines), 0
	for _, line := range lines {
		sum, squares = sum+line.Spent.Seconds(), squares+line.Spent.Seconds()*line.Spent.Seconds()
		if line.Hidden {
			f.Hidden++
		}
	}
	if n := float64(len(lines)); n > 1 && sum > 0 {
		f.Variation = int(math.Round(100 * math.Sqrt(max(0, squares-sum*sum/n)/(n-1)) / (sum / n)))
	}
}
