package weiqi

import "slices"

// Game is a game in progress. Two passes stop it, but it takes further moves, since players may resume.
type Game struct {
	settings  Settings
	board     board
	turn      Colour
	history   []past
	emptied   set // by any capture; a stone on another point repeats no position
	prisoners [3]int
	passes    int
	void      bool
}

// New starts a game.
func New(s Settings) (*Game, error) {
	s, err := s.complete()
	if err != nil {
		return nil, err
	}
	b, err := s.board()
	if err != nil {
		return nil, err
	}
	return &Game{settings: s, board: b, turn: s.First}, nil
}

// Replay starts a game and plays the moves. After a refused move it gives the game as far as
// it went, and that move's index; after refused settings, no game.
func Replay(s Settings, moves []Point) (g *Game, refused int, err error) {
	if g, err = New(s); err != nil {
		return nil, 0, err
	}
	for i, move := range moves {
		if _, err := g.Play(move); err != nil {
			return g, i, err
		}
	}
	return g, 0, nil
}

// Play places a stone for the player to move, or passes, and gives the stones captured.
// After an error nothing has changed.
func (g *Game) Play(at Point) (captured []Point, err error) {
	next := g.board
	taken, err := g.try(&next, at)
	if err != nil {
		return nil, err
	}
	g.history = append(g.history, past{g.board.hash(), int8(at.X), int8(at.Y)}) //nolint:gosec // on the board, or a pass
	g.board, g.turn = next, g.turn.Other()
	g.passes++
	if at != Pass {
		g.passes = 0
		g.void = g.emptied.has(at) && g.deadlocked()
	}
	if taken.empty() {
		return nil, nil
	}
	g.prisoners[g.turn.Other()] += taken.count()
	g.emptied = g.emptied.or(taken)
	return taken.points(), nil
}

// Check gives the error that Play would.
func (g *Game) Check(at Point) error {
	next := g.board
	_, err := g.try(&next, at)
	return err
}

// Legal gives the points on which the player to move may place a stone.
func (g *Game) Legal() []Point {
	return slices.DeleteFunc(g.Stones(None), func(p Point) bool { return g.Check(p) != nil })
}

// try makes a move on a copy of the board.
func (g *Game) try(next *board, at Point) (taken set, err error) {
	if g.void {
		return taken, refuse(CodeGameOver, nil, "the game has ended without a result")
	}
	if at == Pass {
		return taken, nil
	}
	if err := next.vacant(at, g.Size()); err != nil {
		return taken, err
	}
	taken = next.place(g.turn, at)
	switch own := (set{}); {
	case next.smothers(g.turn, at, &own):
		err = refuse(CodeSuicide, own.points(), "a %v stone on %v would have no liberty", g.turn, at)
	case !g.emptied.has(at):
	case g.stoodSince(len(g.history)-1, next):
		err = refuse(CodeKo, taken.points(), "%v may not retake the ko on %v at once", g.turn, at)
	case g.settings.Rules == Chinese && g.stoodSince(0, next):
		shown := taken
		if shown.empty() {
			shown = setOf(at)
		}
		err = refuse(CodeSuperko, shown.points(), "a %v stone on %v would repeat an earlier position", g.turn, at)
	}
	return taken, err
}

// Void reports whether the game has ended without a result, because both players went twice round
// a cycle such as a triple ko. Only Japanese rules let that happen.
func (g *Game) Void() bool { return g.void }

// Passes gives the number of passes since the last stone, or since Resume.
func (g *Game) Passes() int { return g.passes }

// Stopped reports whether both players have passed.
func (g *Game) Stopped() bool { return g.passes >= 2 }

// Resume forgets the passes, so that it takes two more to stop the game.
func (g *Game) Resume() { g.passes = 0 }

// Clone gives a copy that plays on independently.
func (g *Game) Clone() *Game {
	clone := *g
	clone.history = slices.Clip(g.history)
	return &clone
}
