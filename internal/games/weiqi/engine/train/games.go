package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/rules/weiqi"
)

// record is an even game.
type record struct {
	size  int
	moves []board.Point
}

// positions visits the board before each move, up to any that is illegal.
func (r record) positions(yield func(*board.Board, board.Point) bool) {
	b := board.New(r.size)
	for _, p := range r.moves {
		if b.At(p) != board.Empty || !b.Legal(p) || !yield(b, p) {
			return
		}
		b.Play(p)
	}
}

// opening is how many moves tell one game from another.
const opening = 20

// fingerprint is the same for a game that has been turned or mirrored.
func (r record) fingerprint() string {
	var forms []string
	for symmetry := range 8 {
		form := []byte{byte(r.size)}
		for _, p := range r.moves[:min(opening, len(r.moves))] {
			x, y := p.XY()
			x, y = [2]int{x, r.size - 1 - x}[symmetry&1], [2]int{y, r.size - 1 - y}[symmetry>>1&1]
			form = append(form, byte([2]int{x, y}[symmetry>>2]), byte([2]int{y, x}[symmetry>>2]))
		}
		forms = append(forms, string(form))
	}
	return slices.Min(forms)
}

var sizeProperty = regexp.MustCompile(`SZ\[(\d+)\]`)

// parse takes the plain games of a collection, up to the first pass: those without variations or stones set up.
func parse(sgf []byte) (r record, ok bool) {
	r.size = 19
	if size := sizeProperty.FindSubmatch(sgf); size != nil {
		r.size = map[string]int{"9": 9, "13": 13, "19": 19}[string(size[1])]
	}
	if bytes.Count(sgf, []byte("(;")) != 1 || bytes.Contains(sgf, []byte("AB[")) || bytes.Contains(sgf, []byte("AW[")) {
		return r, false
	}
	for node := range bytes.SplitSeq(sgf, []byte(";")) {
		if len(node) < 5 || node[1] != '[' || node[0] != 'B' && node[0] != 'W' {
			continue
		}
		x, y := int(node[2]-'a'), int(node[3]-'a')
		if node[0] != "BW"[len(r.moves)%2] || x >= r.size || y >= r.size {
			break
		}
		r.moves = append(r.moves, board.At(x, y))
	}
	return r, len(r.moves) >= opening
}

// load gives each game once, shuffled.
func (c *command) load(random *rand.Rand) (games []record, err error) {
	met, err := c.measured()
	if err != nil {
		return nil, err
	}
	folder := os.DirFS(c.Folder)
	err = fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".sgf") {
			return err
		}
		sgf, err := fs.ReadFile(folder, path)
		if r, ok := parse(sgf); ok && !met[r.fingerprint()] {
			games, met[r.fingerprint()] = append(games, r), true
		}
		return err
	})
	shuffle := func() { random.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] }) }
	shuffle()
	large := 0
	games = slices.DeleteFunc(games, func(r record) bool {
		large += r.size / 19
		return r.size == 19 && large > c.Games
	})
	shuffle()
	return games, err
}

// measured gives the fingerprints of the games to leave out.
func (c *command) measured() (map[string]bool, error) {
	met := map[string]bool{}
	if c.Without == "" {
		return met, nil
	}
	lines, err := os.ReadFile(c.Without)
	for decoder := json.NewDecoder(bytes.NewReader(lines)); err == nil; {
		var g struct {
			Size  int
			Moves []string
		}
		var points []weiqi.Point
		if err = decoder.Decode(&g); err == nil {
			points, err = weiqi.ParsePoints(g.Moves, g.Size)
		}
		r := record{size: g.Size}
		for _, p := range points {
			r.moves = append(r.moves, board.At(p.X, p.Y))
		}
		met[r.fingerprint()] = true
	}
	if !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", c.Without, err)
	}
	return met, nil
}
