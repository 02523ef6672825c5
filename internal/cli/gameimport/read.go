package gameimport

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/rules/record"
	index "github.com/herna-hall/herna/store/explorer"
)

// found is a game of a file. With a fault, it has the part that was legal, if any, and no result but the board's.
type found struct {
	index.Game
	from     game.Position // nil if nothing could be read
	fault    *game.Fault
	branches bool
	again    bool // it is the game before, under other rules
}

// reader yields the games of a piece. An error is the whole piece's.
type reader func(io.Reader) iter.Seq2[found, error]

// byModule reads the files of a game that has its own.
func (o Options) byModule(module *game.Module, note func(string)) (reader, error) {
	if _, err := module.Complete(game.Spec{Opening: o.Opening}, nil); err != nil {
		return nil, fmt.Errorf("--opening: %w", err)
	}
	files := module.Files
	if lookalike, ok := files.(game.Lookalike); ok {
		files = lookalike.With(o.Size, o.SkipI)
	} else if o.Size != 0 && o.Size != module.Size || o.SkipI {
		return nil, fmt.Errorf("--size and --skip-i do not apply to %s", module.Name)
	}
	return func(in io.Reader) iter.Seq2[found, error] {
		return func(yield func(found, error) bool) {
			for r, err := range files.Open(in, o.Charset) {
				fault, _ := errors.AsType[*game.Fault](err)
				if err != nil && (fault == nil || fault.Game == 0) {
					yield(found{}, err)
					return
				}
				if r.Unclosed {
					note(game.UnclosedNote)
				}
				f := found{fault: fault, branches: len(r.Variations) > 0}
				if r.Play != nil {
					r.Opening = cmp.Or(o.Opening, r.Opening)
					f.Game = index.Game{Spec: r.Spec, Moves: r.Play.Moves, Black: r.Nicks[0], White: r.Nicks[1], Result: r.Result, Date: r.Date, Event: r.Event}
					f.Rating = meanRating(r.Ratings)
					if f.from = r.Play.After(0).Position; fault != nil {
						f.Result = r.Play.Outcome().Result
					}
				}
				if !yield(f, nil) {
					return
				}
			}
		}
	}, nil
}

// ofFive reads the files of the five-in-a-row games and pente. The sample is the file's beginning.
func (o Options) ofFive(sample []byte, note func(string)) (reader, error) {
	options := record.Options{
		Variant: rules.Variant(o.Game), Opening: rules.Opening(o.Opening), Size: o.Size, SkipI: o.SkipI, Join: o.Join, Charset: o.Charset,
	}
	var told verdict
	switch {
	case o.Game != "":
		if _, err := rules.New(options.Variant, options.Opening); err != nil {
			return nil, err
		}
	case o.Opening != "":
		return nil, errors.New("--opening needs --game")
	default:
		if told = tellRules(sample, options); told.variant == rules.Pente {
			options.Variant = rules.Pente // without which its captures cannot be read
		}
	}
	return func(in io.Reader) iter.Seq2[found, error] {
		return func(yield func(found, error) bool) {
			source, err := record.Open(in, options)
			if err == nil && source.Format == record.RIF {
				err = ErrRenjuNet
			}
			if err != nil {
				yield(found{}, err)
				return
			}
			if source.Unclosed {
				note(game.UnclosedNote)
			}
			if source.MayWrap > 0 {
				note("each line was read as a game; if several lines are one game, remove the collection and give --join")
			}
			if told.variant != "" {
				note(told.String())
			}
			for g, problem := range source.All() {
				for _, f := range told.apply(g, problem) {
					if !yield(f, nil) {
						return
					}
				}
			}
		}
	}, nil
}

func foundOf(g *record.Game, problem *record.Problem) (f found) {
	if problem != nil {
		f.fault = &game.Fault{Line: problem.Line, Move: problem.Move, Reason: problem.Reason()}
	}
	if g == nil {
		return f
	}
	if g.Start.Variant == "" {
		return found{fault: cmp.Or(f.fault, &game.Fault{Reason: "neither the file nor its moves tell which game it is; give --game"})}
	}
	start, err := rules.NewFrom(g.Start)
	if err != nil {
		return found{fault: cmp.Or(f.fault, &game.Fault{Reason: err.Error()})}
	}
	f.Game = index.Game{
		Spec:  game.Spec{Game: string(g.Start.Variant), Opening: string(g.Start.Opening)},
		Black: g.Black, White: g.White, Result: g.Result, Date: g.Date, Event: g.Event, Rating: meanRating(g.Ratings),
	}
	play, err := g.Replay() // a study need not keep to its rules
	for _, move := range play.Moves() {
		f.Moves = append(f.Moves, move.String())
	}
	if err != nil {
		f.fault, f.Result = &game.Fault{Move: len(f.Moves) + 1, Reason: err.Error()}, ""
	}
	f.Result = cmp.Or(five.Position{Game: play}.Outcome().Result, f.Result)
	f.from, f.branches = startOf{five.Position{Game: start}, g.Start}, len(g.Nodes) > 0 && int(g.Nodes[len(g.Nodes)-1].Depth) < len(g.Nodes)-1
	return f
}

// startOf shows the stones that a record sets up.
type startOf struct {
	five.Position
	setup rules.Setup
}

func (s startOf) View() game.View {
	return game.View{Size: s.Game.Size(), Start: game.Stones("").With("black", five.Names(s.setup.Black)...).With("white", five.Names(s.setup.White)...)}
}
