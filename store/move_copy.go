package store

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/herna-hall/herna/store/internal/archive"
)

// move has both databases locked.
type move struct {
	source, target *migrator
	id             string
	options        MoveOptions
}

// copy leaves the destination sealed, with exactly the source's rows in the latest schema.
func (m move) copy(ctx context.Context) error {
	from, to := m.source.config, m.target.config
	hall, err := newWorkingCopy(ctx, from.Dir, from, m.options.Reading)
	if err != nil {
		return err
	}
	defer hall.close()
	read, err := archive.DigestOf(fromStart(hall.File))
	if err != nil {
		return err
	}
	written := read
	if hall.Schema < m.target.latest() {
		if hall, err = updatedCopy(ctx, from.Dir, fromStart(hall.File), hall.Summary); err != nil {
			return err
		}
		defer hall.close()
		if written, err = archive.DigestOf(fromStart(hall.File)); err != nil {
			return err
		}
	}
	if err := m.fillTarget(ctx, hall); err != nil {
		return atDestination(err)
	}
	if now, err := digestOf(ctx, to); err != nil || now != written {
		return atDestination(refuseIf(err == nil, errors.New("the rows read back differ from those written"), err))
	}
	if now, err := digestOf(ctx, from); err != nil || now != read {
		return refuseIf(err == nil, errors.New("something wrote to the old database meanwhile: stop it, and run the same command again"), err)
	}
	to.tell("Compared all %d rows.", written.Rows)
	return nil
}

func (m move) fillTarget(ctx context.Context, hall *workingCopy) error {
	if err := m.target.upTo(hall.Schema); err != nil {
		return err
	}
	if err := m.target.seal(ctx, seal{arriving: true, other: m.source.config.String(), move: m.id}); err != nil {
		return fmt.Errorf("the database cannot be marked: %w", err)
	}
	return loadInto(ctx, m.target.config, fromStart(hall.File), m.options.Writing.tally(hall.Rows))
}

// digestOf reads a whole database.
func digestOf(ctx context.Context, config Config) (archive.Digest, error) {
	reader, writer := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := copyOut(ctx, config, writer, nil)
		writer.CloseWithError(err)
	}()
	digest, err := archive.DigestOf(reader)
	_ = reader.Close()
	<-done
	return digest, err
}
