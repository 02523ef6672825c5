package record

import "iter"

// File is what Read found.
type File struct {
	Format   Format
	Games    []*Game    // those without a problem
	Problems []*Problem // one for each other game
	SkippedI bool       // plain moves were read without a column i, as Options.SkipI asked

	// MayWrap is the first line of plain moves that were read as several games, but
	// could as well be one game wrapped over those lines. It is 0 if there is none.
	MayWrap int

	// Undecoded tells that some text is not in the character set that it was read in, so
	// that names and comments are damaged. Options.Charset mends that. The moves of Games are certain.
	Undecoded bool

	// Unclosed tells that a game of SGF lacks its last bracket, and was read as it stands. The file may be cut short.
	Unclosed bool

	// Unread names the first few tags or properties that no format writes, such as ratings.
	Unread []string
}

func (f *File) add(g *Game, p *Problem) bool {
	if p == nil {
		f.Games = append(f.Games, g)
	} else {
		f.Problems = append(f.Problems, p)
	}
	return true
}

// All yields every game in the file's order: a sound one with no problem, and a
// faulty one as its problem and the part that could be read, which may be nil.
func (f *File) All() iter.Seq2[*Game, *Problem] {
	return func(yield func(*Game, *Problem) bool) {
		games, problems := f.Games, f.Problems
		for number := 1; len(games)+len(problems) > 0; number++ {
			var g *Game
			var p *Problem
			if len(games) == 0 || len(problems) > 0 && problems[0].Game == number {
				g, p, problems = problems[0].partial, problems[0], problems[1:]
			} else {
				g, games = games[0], games[1:]
			}
			if !yield(g, p) {
				return
			}
		}
	}
}
