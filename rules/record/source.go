package record

import (
	"io"
	"iter"
)

// Source is a file whose games are built one at a time, so that it takes the
// memory of its bytes and of its largest game, which is packed: see Game.Tree. Its fields are as in File.
type Source struct {
	Format    Format
	Count     int // of games, sound or faulty
	MayWrap   int
	Undecoded bool
	Unclosed  bool
	Unread    []string

	start reader // as it was before the first game
}

// Open reads a file and counts its games and moves, so that one over a limit is
// refused before any of it is used. Its errors are those of Read.
func Open(r io.Reader, options Options) (*Source, error) {
	start, err := load(r, options)
	if err != nil {
		return nil, err
	}
	start.packs = true
	survey := *start
	if err := survey.run(nil); err != nil {
		return nil, err
	}
	found := survey.file
	return &Source{
		Format: found.Format, Count: survey.games, MayWrap: found.MayWrap, Undecoded: found.Undecoded, Unread: found.Unread,
		Unclosed: found.Unclosed, start: *start,
	}, nil
}

// All yields every game as File.All does.
func (s *Source) All() iter.Seq2[*Game, *Problem] {
	return func(yield func(*Game, *Problem) bool) {
		pass := s.start
		_ = pass.run(yield) // Open has met whatever can go wrong with the file as a whole
	}
}
