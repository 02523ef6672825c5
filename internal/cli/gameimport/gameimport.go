// Package gameimport loads files of games into a collection of the opening explorer.
package gameimport

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/herna-hall/herna/internal/explorer"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

// Options are what the files may leave unsaid, as herna convert takes it, and what to do with their games.
type Options struct {
	Game, Opening, Charset string
	Size                   int
	SkipI, Join            bool

	Collection string
	Rating     int  // of every game; 0 for the files' own
	Partial    bool // take the legal part of a game with a fault
}

// Import is one run of the command.
type Import struct {
	Options
	Report

	indexer *index.Indexer
	batch   []index.Arrival
}

// New tells its progress, and each game that it cannot take, to notes.
func New(s *store.Store, options Options, notes io.Writer) *Import {
	return &Import{Options: options, Report: NewReport(notes), indexer: index.NewIndexer(explorer.IndexIn(s))}
}

// Load stores a file's games. A file that cannot be read is noted in the Report, and is no error: that is the database's.
func (m *Import) Load(ctx context.Context, file File) error {
	m.file, m.number = file.Name, 0
	options := m.Options
	if marked := file.decodeByMark(); marked {
		options.Charset = "utf-8" // the mark overrides all else, and only the first piece would have it
	}
	buffer := pieceBytes + windowBytes
	if file.Size > 0 && file.Size < int64(buffer) {
		buffer = max(games.HeadBytes, int(file.Size)+1) // it will be one piece
	}
	buffered := bufio.NewReaderSize(file, buffer)
	sample, _ := buffered.Peek(sampleBytes) // a failure comes again to whoever reads on
	head := sample[:min(len(sample), games.HeadBytes)]
	read, err := options.readerFor(file.Name, head, sample, m.once)
	if err != nil {
		m.Unreadable(file.Name, err)
		return nil
	}
	for piece := range pieces(buffered, cutter(head, m.Join)) {
		for f, err := range read(piece) {
			if err != nil {
				m.Unreadable(file.Name, err)
				return nil
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			m.take(f, piece.lines)
			if len(m.batch) >= m.indexer.BatchSize() {
				if err := m.flush(ctx); err != nil {
					return err
				}
			}
			m.reading(piece.bytes, file.Size)
		}
	}
	return nil
}

func (m *Import) take(f found, linesBefore int) {
	if !f.again {
		m.number, m.Read = m.number+1, m.Read+1
	}
	if f.fault != nil && f.fault.Line > 0 {
		f.fault.Line += linesBefore
	}
	if f.fault != nil && (!m.Partial || f.from == nil) {
		m.refuse(*f.fault)
		return
	}
	f.Rating = cmp.Or(m.Rating, f.Rating)
	arrival, err := explorer.Collect(f.Game, f.from)
	if err != nil {
		m.refuse(game.Fault{Reason: err.Error()})
		return
	}
	if f.fault != nil {
		m.Shortened++
		m.tell(*f.fault, "taken up to there")
	}
	if f.branches {
		m.once("of a game with variations, only the main line is taken")
	}
	if strings.ContainsRune(f.Black+f.White+f.Event, '\ufffd') {
		m.once("some names could not be decoded, and are damaged; remove the collection and give the file's character set, as in --charset windows-1252")
	}
	m.batch = append(m.batch, arrival)
}

func (m *Import) flush(ctx context.Context) error {
	added, err := m.indexer.Add(ctx, m.Collection, m.batch)
	if err == nil {
		m.Added, m.Twins, m.batch = m.Added+added, m.Twins+len(m.batch)-added, m.batch[:0]
	}
	return err
}

// Finish stores the last games, and indexes all that are collected, those of an interrupted run too.
func (m *Import) Finish(ctx context.Context) error {
	if err := m.flush(ctx); err != nil {
		return err
	}
	m.indexer.Progress = m.Indexing
	if err := m.indexer.CatchUp(ctx, index.Collected); err != nil {
		return fmt.Errorf("indexing: %w", err)
	}
	return nil
}

// Close leaves to the hall what is stored and not yet indexed.
func (m *Import) Close(ctx context.Context) error { return m.indexer.Release(ctx) }
