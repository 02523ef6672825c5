package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/internal/games/five/puzzles"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
	"github.com/herna-hall/herna/rules"
)

type fiveCommand struct {
	Game  rules.Variant `arg:"" enum:"gomoku,renju" help:"gomoku or renju."`
	Seed  uint64        `default:"1"`
	Scale int           `default:"10" help:"How many puzzles a share of the set is."`
	Games int           `default:"12000" help:"The most games to play."`
	Out   string        `default:"internal/games/five/puzzles" help:"The folder."`
}

var fiveModules = map[rules.Variant]*game.Module{rules.Gomoku: five.Gomoku, rules.Renju: five.Renju}

// shares says how much of a set is easy, middling and hard. Where hard puzzles are too rare to wait for, they count as middling.
var shares = map[game.Theme][]int{
	game.ThemeFours: {7, 9, 7}, game.ThemeFoul: {3, 4, 3}, game.ThemeThreats: {3, 6}, game.ThemeDefence: {5, 8},
}

func bandOf(theme game.Theme, rating int) int {
	band, _ := slices.BinarySearch([]int{1150, 1550}, rating)
	return min(band, len(shares[theme])-1)
}

const longestGame = 64

// prospector plays games, and takes at most one puzzle from each.
type prospector struct {
	collection
	player *engine.Engine
	solver *proof.Solver
	wanted map[game.Theme][]int // by band
}

func (c fiveCommand) Run(ctx context.Context) error {
	p := prospector{player: engine.New(1<<16, c.Seed), solver: proof.New(), wanted: map[game.Theme][]int{}}
	p.module = fiveModules[c.Game]
	for _, theme := range p.module.Puzzles.Themes() {
		for _, share := range shares[theme] {
			p.wanted[theme] = append(p.wanted[theme], share*c.Scale)
		}
	}
	random, games := rand.New(rand.NewPCG(c.Seed, 0)), 0
	for ; len(p.wanted) > 0 && games < c.Games; games++ {
		if err := cmp.Or(p.play(ctx, opening(c.Game, random)), ctx.Err()); err != nil {
			return err
		}
	}
	return p.save(filepath.Join(c.Out, string(c.Game)+".json.gz"), games)
}

// play looks for a puzzle in each position, and after each three that could be made in place of a defence. The
// players save their fours and stop the other's wins by fours, so that a game lasts and both come to have threats.
func (p *prospector) play(ctx context.Context, b *board.Board) error {
	for moves := len(b.Moves()); moves < longestGame; moves++ {
		us, calm := b.Turn(), b.Candidates(nil)
		if b.Threatened() {
			calm = b.Defences(nil)
		}
		calm = slices.DeleteFunc(calm, func(at board.Point) bool { return b.Threat(us, at) >= board.Four || b.Forbidden(at) })
		if threat := p.foursAfter(ctx, b, board.Pass); threat != nil && moves >= puzzles.FewestMoves {
			if taken, err := p.considerAll(ctx, b, calm); taken || err != nil {
				return err
			}
			calm = slices.DeleteFunc(calm, func(at board.Point) bool {
				return !slices.Contains(threat.Moves(), at) || p.foursAfter(ctx, b, at) != nil
			})
		}
		if calm = slices.DeleteFunc(calm, func(at board.Point) bool { return b.Threat(us, at) == board.DoubleThree }); len(calm) == 0 {
			break
		}
		b.Play(p.player.Move(ctx, b, calm, engine.Effort{Level: 2}))
	}
	return nil
}

// foursAfter is the opponent's win by fours after a move.
func (p *prospector) foursAfter(ctx context.Context, b *board.Board, move board.Point) *proof.Line {
	b.Play(move)
	defer b.Undo()
	p.solver.Begin(ctx, b)
	return p.solver.Wins(0, 300)
}

// considerAll considers a position, and those after the threes among some moves.
func (p *prospector) considerAll(ctx context.Context, b *board.Board, moves []board.Point) (taken bool, err error) {
	taken, err = p.consider(ctx, b)
	for _, at := range moves {
		if !taken && err == nil && b.Threat(b.Turn(), at) != board.Quiet {
			b.Play(at)
			taken, err = p.consider(ctx, b)
			b.Undo()
		}
	}
	return taken, err
}

func (p *prospector) consider(ctx context.Context, b *board.Board) (taken bool, err error) {
	found, ok := puzzles.Pose(ctx, p.solver, b, p.wants)
	if !ok || found.Goal == game.GoalHold && !playable(ctx, b, found) {
		return false, nil
	}
	if taken, err = p.add(found); taken {
		left := p.wanted[found.Theme]
		if left[bandOf(found.Theme, found.Rating)]--; slices.Max(left) == 0 {
			delete(p.wanted, found.Theme)
		}
	}
	return taken, err
}

func (p *prospector) wants(theme game.Theme, low, high int) bool {
	left := p.wanted[theme]
	return left != nil && slices.Max(left[bandOf(theme, low):bandOf(theme, high)+1]) > 0
}

// opening has a stone on the centre, and three near it.
func opening(variant rules.Variant, random *rand.Rand) *board.Board {
	b, centre := board.New(engine.RuleOf(variant), variant.Size()), variant.Size()/2
	for stones := 0; stones < 4; {
		reach := min(stones, 2)
		if x, y := centre-reach+random.IntN(2*reach+1), centre-reach+random.IntN(2*reach+1); b.IsEmpty(x, y) {
			b.Play(board.At(x, y))
			stones++
		}
	}
	return b
}

// playable leaves out a defence after which the engine still finds a win. The engine only chooses here: it proves nothing of a puzzle.
func playable(ctx context.Context, b *board.Board, p game.Puzzle) bool {
	at, err := rules.ParsePoint(p.Proof, b.Size())
	if err != nil {
		return false
	}
	b.Play(board.At(at.X, at.Y))
	defer b.Undo()
	score := search.New(1<<20).Best(ctx, b, search.Limits{Nodes: 40_000}).Score
	return score < 0 || !search.Decided(score)
}
