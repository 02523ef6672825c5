package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Play is a game with its history, and the one interpreter of a log: the
// referee plays through it, and whoever reads a stored game replays through it.
type Play struct {
	Position
	Steps []Step // the actions that stand
	// Moves and Stones go together. Later play never changes what they hold.
	Moves  []string
	Stones []Stones
	// Packed is Stones in the short form that snapshots have.
	Packed string
	// Dealt is how many of the Moves the hall has made, as an opening.
	Dealt int

	start  Position
	forced bool
}

// Step is an action that has not been taken back.
type Step struct {
	By     Player
	Action string
	logged *Line // apart, since the referee holds every step of every game, and has the log beside them
}

// Logged is the step's line if it was read from a log, and else zero.
func (s Step) Logged() Line {
	if s.logged == nil {
		return Line{}
	}
	return *s.logged
}

// Begin starts a game.
func Begin(start Position) *Play {
	return &Play{Position: start.Clone(), Moves: []string{}, start: start}
}

// Apply carries out an action, and records it.
func (p *Play) Apply(by Player, action string) (Effect, error) {
	defer p.pack(len(p.Moves))
	return p.step(by, action)
}

// pack brings Packed up to date from a move on. That copies it, so a whole record is packed at once.
func (p *Play) pack(from int) {
	var added strings.Builder
	for i := from; i < len(p.Moves); i++ {
		added.WriteString(Move{p.Moves[i], p.Stones[i]}.packed())
	}
	p.Packed += added.String()
}

func (p *Play) step(by Player, action string) (Effect, error) {
	effect, err := p.Position.Apply(by, action)
	if err != nil {
		return effect, err
	}
	p.Steps = append(p.Steps, Step{By: by, Action: action})
	if by == Hall {
		p.Dealt += len(effect.Moves)
	}
	p.forced = len(effect.Moves) > 1 && effect.Moves[len(effect.Moves)-1].Name == Pass
	for _, move := range effect.Moves {
		p.Moves, p.Stones = append(p.Moves, move.Name), append(p.Stones, move.Stones)
	}
	return effect, nil
}

// Continue carries out actions, each for whoever is next.
func (p *Play) Continue(actions ...string) error {
	for _, action := range actions {
		next, _ := p.OnClock()
		if _, err := p.Apply(next, action); err != nil {
			return fmt.Errorf("%s after %v: %w", action, p.Moves, err)
		}
	}
	return nil
}

// Follow plays moves as a record has them, in which each forced pass may be written or left out.
// After an error, always an Illegal, it gives the index of the move refused; those before it stand.
func (p *Play) Follow(moves ...string) (refused int, err error) {
	defer p.pack(len(p.Moves))
	p.Steps, p.Moves, p.Stones = slices.Grow(p.Steps, len(moves)), slices.Grow(p.Moves, len(moves)), slices.Grow(p.Stones, len(moves))
	for i, move := range moves {
		if move == Pass && p.forced && (i == 0 || moves[i-1] != Pass) {
			continue
		}
		next, _ := p.OnClock()
		if _, err := p.step(next, move); err != nil {
			return i, err
		}
	}
	return 0, nil
}

// Forced tells whether the last move is a pass that the rules made for a player.
func (p *Play) Forced() bool { return p.forced }

// Played is false until a player has made a move that stands. A game that ends so is not rated, and is in no statistics.
func (p *Play) Played() bool { return len(p.Moves) > p.Dealt }

// After gives the game as it stood after its first so many steps.
func (p *Play) After(steps int) *Play {
	earlier := Begin(p.start)
	for _, step := range p.Steps[:steps] {
		_, _ = earlier.Apply(step.By, step.Action) // each was legal here before
	}
	copy(earlier.Steps, p.Steps)
	return earlier
}

// Read follows one line of a log. After an error nothing has changed.
func (p *Play) Read(line Line) error {
	switch note, detail := line.Read(); note {
	case "":
		if _, err := p.Apply(line.Player, detail); err != nil {
			return err
		}
		p.Steps[len(p.Steps)-1].logged = &line
	case TakeBack:
		count, err := strconv.Atoi(detail)
		if err != nil || count < 1 || count > len(p.Steps) {
			return fmt.Errorf("cannot take back %q of %d actions", detail, len(p.Steps))
		}
		*p = *p.After(len(p.Steps) - count)
	}
	return nil
}

// Salvage reads a log as far as it can, and loses none of the rest: from the
// first line that is refused, it turns each into a Void note.
func (p *Play) Salvage(log []Line) {
	if first := slices.IndexFunc(log, func(line Line) bool { return p.Read(line) != nil }); first >= 0 {
		for i := first; i < len(log); i++ {
			log[i].Text = Void.Text(log[i].Text)
		}
	}
}

// Board gives the colour of each point that holds a stone.
func (p *Play) Board() map[string]string {
	board := map[string]string{}
	for _, stones := range slices.Concat([]Stones{p.View().Start}, p.Stones) {
		for point, colour := range stones.All() {
			if board[point] = colour; colour == "" {
				delete(board, point)
			}
		}
	}
	return board
}
