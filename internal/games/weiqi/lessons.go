package weiqi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rules/weiqi"
)

// lessons have each outcome worked out by the code that referees the games.
type lessons struct{}

// problem is a position on nine lines with Black to play, perhaps after a move of White's.
type problem struct{ key, black, white, after, answers string }

const lessonSize = 9

var (
	counting = problem{"counting", "e1 e2 e3 e4 e6 e7 e8 e9", "f1 f2 f3 f4 f5 f6 f7 f8 f9", "", "e5"}
	ko       = problem{"ko", "d5 e6 e4 f5 a8 c8", "f6 f4 g5 b8", "e5", "b7 b9"}
	problems = []problem{
		{"liberties", "", "e5", "", "d5 f5 e4 e6"},
		{"capture", "d5 d6 f5 f6 e7", "e5 e6", "", "e4"},
		{"atari", "d5 e6", "e5", "", "f5 e4"},
		{"escape", "e5", "d5 e6 f5", "", "e4"},
		{"connection", "c5 d5 f5 g5", "e3 e4 e6 e7", "", "e5"},
		ko,
		{"eyes", "a2 b2 c2 d2 d1", "a3 b3 c3 d3 e3 e2 e1", "", "b1"},
		{"life", "a4 b4 c4 c3 d3 d2 d1", "a3 b3 b2 c2 c1", "", "a1"},
		{"seki", "b1 d1 a3 b3 c3 d3 e3 f3 g3 g2 g1", "a2 b2 c2 d2 e2 f2 f1", "", "c1"},
		counting,
	}
)

func (lessons) Emblem(w game.Words) (game.Figure, error) {
	f, err := ko.figure(w)
	f.Exercise = nil
	return f, err
}

func (lessons) Rules(w game.Words) (sections []game.Section, err error) {
	for _, p := range problems {
		f, err := p.figure(w)
		if err != nil {
			return nil, fmt.Errorf("the lesson on %s: %w", p.key, err)
		}
		key := "learn.go." + p.key
		sections = append(sections, game.Section{ID: p.key, Title: w.T(key), Paragraphs: []string{w.T(key + ".text")}, Figures: []game.Figure{f}})
	}
	return append(sections, game.Section{ID: "end", Title: w.T("learn.chapter.end"), Paragraphs: w.Paragraphs("learn.go.end")}), nil
}

func (lessons) Opening(w game.Words, _ string) ([]game.Section, error) {
	g, err := weiqi.New(weiqi.Settings{Size: lessonSize, Rules: weiqi.Japanese, Handicap: 4})
	if err != nil {
		return nil, err
	}
	f := figureOf(w, game.Begin(positionOf(g)))
	f.Heading, f.Text = w.T("game.option.handicap"), w.T("learn.go.handicap")
	return []game.Section{{Figures: []game.Figure{f}}}, nil
}

func figureOf(w game.Words, play *game.Play) game.Figure {
	list := func(colour weiqi.Colour) string {
		return cmp.Or(game.Goban.ShownAll(weiqi.Names(play.Position.(*position).game.Stones(colour))), "–")
	}
	return game.Figure{Diagram: play.Diagram(false), Label: w.T("learn.go.diagram", "black", list(weiqi.Black), "white", list(weiqi.White))}
}

func (p problem) begin() (*game.Play, error) {
	s := weiqi.Settings{Size: lessonSize, Rules: weiqi.Japanese, Komi: weiqi.DefaultKomi(weiqi.Japanese, 0)}
	var blackErr, whiteErr error
	s.Black, blackErr = weiqi.ParsePoints(strings.Fields(p.black), lessonSize)
	s.White, whiteErr = weiqi.ParsePoints(strings.Fields(p.white), lessonSize)
	if p.after != "" {
		s.First = weiqi.White
	}
	g, err := weiqi.New(s)
	if err = cmp.Or(blackErr, whiteErr, err); err != nil {
		return nil, err
	}
	play := game.Begin(positionOf(g))
	return play, play.Continue(strings.Fields(p.after)...)
}

func (p problem) figure(w game.Words) (game.Figure, error) {
	play, err := p.begin()
	if err != nil {
		return game.Figure{}, err
	}
	g, f := play.Position.(*position).game, figureOf(w, play)
	view := game.View{Size: lessonSize, Layout: game.Goban, Start: owned(g.Stones(weiqi.Black), g.Stones(weiqi.White))}
	f.Heading, f.Exercise = w.T("learn.go."+p.key+".task"), &game.Exercise{View: view, Next: "black", Tries: map[string]game.Attempt{}}
	for point, rule := range play.Prompt(game.Opener).Why {
		f.Exercise.Tries[point] = game.Attempt{Text: w.T("board.refused." + rule)}
	}
	for answer := range strings.FieldsSeq(p.answers) {
		tried := play.Clone().(*position)
		move, err := tried.play(answer)
		if err != nil {
			return f, err
		}
		right := game.Attempt{Right: true, Text: w.T("learn.go." + p.key + ".done"), Stones: move.Stones}
		if p == counting {
			count, _ := tried.game.Count(nil) // only a dead stone can be refused
			right.Territory = owned(count.Black.Territory, count.White.Territory)
			right.Text += " " + w.T("board.count", "black", count.Black.Score, "white", count.White.Score)
		}
		f.Exercise.Tries[answer] = right
	}
	return f, nil
}
