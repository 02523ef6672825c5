package explorer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	index "github.com/herna-hall/herna/store/explorer"
)

// MostMoves is the length of the longest game that is collected, and of the longest line that is asked about.
const MostMoves = 1000

// Collect makes a legal game from a file ready to be stored, or says in words why the explorer has no place for it.
// From is the position at which the file began it.
func Collect(g index.Game, from game.Position) (arrival index.Arrival, err error) {
	stated := g.Opening
	if g.Spec, err = games.Complete(g.Spec, nil); err != nil {
		return arrival, fmt.Errorf("the hall does not play by its settings: %w", err)
	}
	g.Opening = stated
	usual, err := startOf(g.Spec)
	if err != nil {
		return arrival, err
	}
	own := newBoard(g.Game, from)
	// A file may have the start of the hall's game turned, as with three handicap stones.
	turned := symmetry(slices.Index(own.images[:], usual.board.images[0]))
	switch {
	case own.size != usual.board.size:
		return arrival, fmt.Errorf("the hall plays %s on no board of %d lines", g.Game, own.size)
	case turned < 0 || own.next != usual.board.next:
		return arrival, errors.New("it begins from a set-up position")
	case len(g.Moves) == 0:
		return arrival, errors.New("it has no moves")
	case len(g.Moves) > MostMoves:
		return arrival, fmt.Errorf("it has more than %d moves", MostMoves)
	}
	numbers, names := make([]index.Move, len(g.Moves)), make([]string, len(g.Moves))
	for i, name := range g.Moves {
		if numbers[i], names[i] = turned.turn(numberOf(name), own.size), name; turned != 0 {
			names[i] = nameOf(numbers[i])
		}
	}
	g.Moves, g.Black, g.White, g.Date, g.Event = names, tidy(g.Black), tidy(g.White), tidy(g.Date), tidy(g.Event)
	return index.Arrival{Game: g, Fingerprint: fingerprint(&usual.board, numbers)}, nil
}

// fingerprint is kept in backups, so neither it nor what it takes from a board may ever change.
func fingerprint(start *board, moves []index.Move) int64 {
	images := start.images
	for s := range symmetries {
		images[s] += start.kind
		for _, move := range moves {
			images[s] = mix(images[s] + uint64(s.turn(move, start.size)))
		}
	}
	return int64(mix(slices.Min(images[:])) >> 1) //nolint:gosec // 63 bits
}

// tidy puts a file's text on one line, and takes a question mark for nothing.
func tidy(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if strings.Trim(text, "?-. ") == "" {
		return ""
	}
	return text
}
