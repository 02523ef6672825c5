package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// mostNotedMoves bounds the work of one game, since each variation, comment and mark is kept with its whole line.
const mostNotedMoves = 200_000

// shapes are SGF's marks, as the labels that stand for them.
var shapes = map[string]string{"TR": "△", "SQ": "□", "CR": "○", "MA": "×"}

// annotator follows a game's tree as far as the rules do.
type annotator struct {
	*game.Record
	size, left int
	setUp      int // moves of the main line that are still to come and only place the handicap
}

// branch is a node that waits for its turn, with the game before it.
type branch struct {
	node         *sgf.SGFNode
	before       *weiqi.Game // nil below a move that cannot be played
	main, forked bool
}

// Annotate gives a sound game's record the variations, comments and marks of its tree. Unread then names only what is left out.
func (g Game) Annotate(r *game.Record) {
	start, err := weiqi.New(g.Settings)
	if err != nil || g.Tree == nil {
		return
	}
	r.Unread = slices.DeleteFunc(slices.Clone(r.Unread), func(loss string) bool {
		return slices.Contains([]sgf.Loss{sgf.LostVariations, sgf.LostComments, sgf.LostLabels}, sgf.Loss(loss))
	})
	r.Comments, r.Marks = map[string]string{}, map[string]map[string]string{}
	if len(r.Unread) == len(g.Unread) {
		return // it has none of them, and needs no replay
	}
	a := annotator{Record: r, size: g.Settings.Size, left: mostNotedMoves, setUp: -len(g.Moves)}
	for _, p := range mainLine(g.Tree) {
		if p.Name == "B" || p.Name == "W" {
			a.setUp++
		}
	}
	for waiting := []branch{{node: g.Tree, before: start, main: true}}; len(waiting) > 0; {
		at := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		now := a.follow(at)
		a.annotate(at.node, now)
		if now != nil && !at.main && len(at.node.Children) == 0 {
			a.vary(now)
		}
		for i, child := range slices.Backward(at.node.Children) {
			next := branch{node: child, before: now, main: at.main && i == 0, forked: i > 0}
			if next.forked && now != nil {
				next.before = now.Clone()
			}
			waiting = append(waiting, next)
		}
	}
}

// follow plays a node's move. A variation is cut where it becomes a diagram.
func (a *annotator) follow(at branch) *weiqi.Game {
	now := at.before
	if now == nil || at.forked && a.left <= 0 {
		a.lose(sgf.LostVariations)
		return nil
	}
	for _, p := range at.node.Properties {
		isMove := p.Name == "B" || p.Name == "W"
		switch {
		case isMove && at.main && a.setUp > 0:
			a.setUp--
		case isMove && !plays(now, p), !at.main && (p.Name == "AB" || p.Name == "AW" || p.Name == "AE"):
			a.lose(sgf.LostVariations)
			a.vary(now)
			return nil
		}
	}
	return now
}

func plays(g *weiqi.Game, move sgf.SGFProperty) bool {
	at, err := parseLetters(strings.TrimSpace(move.Value), g.Size())
	if err != nil || colours[move.Name] != g.Turn() {
		return false
	}
	_, err = g.Play(at)
	return err == nil
}

// lineTo gives the moves to a position, while there is room for them.
func (a *annotator) lineTo(now *weiqi.Game) (line []string, fits bool) {
	if now == nil || a.left <= 0 {
		return nil, false
	}
	line = weiqi.Names(now.Moves())
	a.left -= len(line) + 1
	return line, len(line) <= sgf.MaxDepth
}

func (a *annotator) vary(now *weiqi.Game) {
	if line, fits := a.lineTo(now); !fits {
		a.lose(sgf.LostVariations)
	} else if main := a.Play.Moves; !slices.Equal(line, main[:min(len(line), len(main))]) {
		a.Variations = append(a.Variations, line)
	}
}

func (a *annotator) annotate(node *sgf.SGFNode, now *weiqi.Game) {
	for _, p := range node.Properties {
		kind := beside[p.Name]
		if p.Value == "" || kind != sgf.LostComments && kind != sgf.LostLabels {
			continue
		}
		line, fits := a.lineTo(now)
		switch key := strings.Join(line, ""); {
		case !fits:
			a.lose(kind)
		case kind == sgf.LostComments:
			a.left -= len(a.Comments[key]) // which is copied
			a.Comments[key] = strings.TrimSpace(a.Comments[key] + "\n" + p.Value)
		default:
			a.mark(key, p)
		}
	}
}

func (a *annotator) mark(key string, p sgf.SGFProperty) {
	where, label := p.Value, shapes[p.Name]
	if p.Name == "LB" {
		where, label, _ = strings.Cut(p.Value, ":")
	}
	reader := draft{Game: Game{Settings: weiqi.Settings{Size: a.size}}}
	points := reader.points(0, strings.TrimSpace(where))
	if a.left -= len(points); len(points) == 0 || label == "" {
		a.lose(sgf.LostLabels)
		return
	}
	if a.Marks[key] == nil {
		a.Marks[key] = map[string]string{}
	}
	for _, name := range weiqi.Names(points) {
		if a.Marks[key][name] = cmp.Or(a.Marks[key][name], label); a.Marks[key][name] != label {
			a.lose(sgf.LostLabels)
		}
	}
}

func (a *annotator) lose(what sgf.Loss) {
	if !slices.Contains(a.Unread, string(what)) {
		a.Unread = append(a.Unread, string(what))
	}
}
