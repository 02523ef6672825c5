package engine

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/rules"
)

const mostBookStones = 8

// Book holds the results of long searches of early positions.
type Book struct {
	pages []page
	index map[string]page // by canonical key, with best turned to match
}

// page is one line of a book: "renju h8 h9 i9 : i8 -210" gives the stones,
// the best move and its score.
type page struct {
	variant rules.Variant
	stones  []rules.Point
	best    rules.Point
	score   int
}

func (p page) String() string {
	return fmt.Sprintf("%s %s : %s %d", p.variant, strings.Trim(fmt.Sprint(p.stones), "[]"), p.best, p.score)
}

//go:embed book.txt
var bookText string

var builtInBook = sync.OnceValue(func() *Book {
	book, err := parseBook(bookText)
	if err != nil {
		panic(err)
	}
	return book
})

func parseBook(text string) (*Book, error) {
	book := &Book{index: map[string]page{}}
	for line := range strings.Lines(text) {
		p, err := parsePage(strings.Fields(line))
		if err != nil {
			return nil, fmt.Errorf("book line %q: %w", line, err)
		}
		book.add(p)
	}
	return book, nil
}

func parsePage(words []string) (p page, err error) {
	if len(words) < 4 || words[len(words)-3] != ":" {
		return p, strconv.ErrSyntax
	}
	p.variant = rules.Variant(words[0])
	for _, word := range append(slices.Clone(words[1:len(words)-3]), words[len(words)-2]) {
		if p.best, err = rules.ParsePoint(word, p.variant.Size()); err != nil {
			return p, err
		}
		p.stones = append(p.stones, p.best)
	}
	p.stones = p.stones[:len(p.stones)-1]
	p.score, err = strconv.Atoi(words[len(words)-1])
	return p, err
}

func (k *Book) add(p page) {
	k.pages = append(k.pages, p)
	key, turns := canonicalStones(RuleOf(p.variant), p.variant.Size(), p.stones)
	p.best = turns[0].Apply(p.best, p.variant.Size())
	k.index[key] = p
}

// String gives the book in the form of book.txt.
func (k *Book) String() string {
	var text strings.Builder
	for _, p := range k.pages {
		fmt.Fprintln(&text, p)
	}
	return text.String()
}

// canonical gives a key that a position shares with its mirror images, and
// the symmetries that take it to the image that the key describes.
func canonical(b *board.Board) (string, []rules.Symmetry) {
	var stones []rules.Point
	for _, p := range b.Moves() {
		stones = append(stones, rulesPoint(p))
	}
	return canonicalStones(b.Rule(), b.Size(), stones)
}

func canonicalStones(rule board.Rule, size int, stones []rules.Point) (least string, turns []rules.Symmetry) {
	for s := range rules.Symmetries {
		image := make([]rune, len(stones))
		for i, p := range stones {
			p = s.Apply(p, size)
			image[i] = rune(i%2*board.Points) + rune(board.At(p.X, p.Y))
		}
		slices.Sort(image)
		switch key := string(append(image, rune(rule), rune(size))); {
		case turns == nil || key < least:
			least, turns = key, []rules.Symmetry{s}
		case key == least:
			turns = append(turns, s)
		}
	}
	return least, turns
}

// lookUp gives the book's move, or at random one of its mirror images that is as good.
func (k *Book) lookUp(b *board.Board, random *rand.Rand) (move board.Point, score int, ok bool) {
	if k == nil || !b.Alternated() || len(b.Moves()) > mostBookStones {
		return board.Pass, 0, false
	}
	key, turns := canonical(b)
	p, ok := k.index[key]
	if !ok {
		return board.Pass, 0, false
	}
	turn, empties := turns[random.IntN(len(turns))], b.Empties(nil)
	i := slices.IndexFunc(empties, func(q board.Point) bool { return turn.Apply(rulesPoint(q), b.Size()) == p.best })
	return empties[i], p.score, true
}

// towardsBalance gives the next stone of a balanced position, drawn from
// those that the player can still reach in this turn.
func (k *Book) towardsBalance(g *rules.Game, random *rand.Rand) (board.Point, bool) {
	if k == nil {
		return board.Pass, false
	}
	var next []board.Point
	moves := g.Moves()
	for _, p := range k.pages {
		if p.variant != g.Variant() || len(p.stones) != len(moves)+g.Prompt().Left || max(p.score, -p.score) > even {
			continue
		}
		for s := range rules.Symmetries {
			trial, fits := g.Clone(), true
			for i, stone := range p.stones {
				action := rules.Action{Kind: rules.Place, At: s.Apply(stone, g.Size())}
				fits = fits && (i < len(moves) && moves[i] == action || i >= len(moves) && trial.Apply(action) == nil)
			}
			if fits {
				next = append(next, PointOf(trial.Moves()[len(moves)]))
			}
		}
	}
	if next == nil {
		return board.Pass, false
	}
	return next[random.IntN(len(next))], true
}
