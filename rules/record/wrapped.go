package record

import "github.com/herna-hall/herna/rules"

// wrapWatch looks at each run of lines of bare moves. They are read as a game
// each, as plain is written, but could be one game that a mail program wrapped.
type wrapWatch struct {
	line   int // where the run began
	lines  int
	titled bool           // its first line may be a title, unless a column of moves follows
	first  []rules.Action // kept until a second line makes a board worth the while
	joined *rules.Game    // nil once the run cannot be one game
}

// add takes the next game, and gives the first line of a run that it ends and that may be one game, or 0.
func (w *wrapWatch) add(d *draft) (mayWrap int) {
	if !d.follows || w.titled && len(d.game.Nodes) > 1 {
		mayWrap = w.result()
		*w = wrapWatch{line: d.line, lines: 1, first: d.game.Moves(), titled: d.trouble != nil && d.trouble.Code == CodeAmbiguous}
		return mayWrap
	}
	if w.lines++; w.lines == 2 {
		// No game goes on for longer than gomoku does on the largest board.
		w.joined, _ = rules.NewFrom(rules.Setup{Variant: rules.Gomoku, Size: rules.MaxSize})
		w.play(w.first)
	}
	if w.joined != nil {
		w.play(d.game.Moves())
	}
	return 0
}

func (w *wrapWatch) play(moves []rules.Action) {
	for _, move := range moves {
		if w.joined != nil && move != pass && w.joined.Apply(move) != nil {
			w.joined = nil
		}
	}
}

func (w *wrapWatch) result() int {
	if w.joined == nil {
		return 0
	}
	return w.line
}
