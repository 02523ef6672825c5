package backups

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
)

// move has both databases locked.
type move struct {
	source, target *migrator.Migrator
	id             string
	options        MoveOptions
}

// copy leaves the destination sealed, with exactly the source's rows in the latest schema.
func (m move) copy(ctx context.Context) error {
	from, to := m.source.Place, m.target.Place
	hall, err := newWorkingCopy(ctx, from.Dir, from, m.options.Reading)
	if err != nil {
		return err
	}
	defer hall.close()
	read, err := archive.DigestOf(dump.FromStart(hall.File))
	if err != nil {
		return err
	}
	written := read
	if hall.Schema < m.target.Latest() {
		if hall, err = updatedCopy(ctx, from.Dir, dump.FromStart(hall.File), hall.Summary); err != nil {
			return err
		}
		defer hall.close()
		if written, err = archive.DigestOf(dump.FromStart(hall.File)); err != nil {
			return err
		}
	}
	if err := m.fillTarget(ctx, hall); err != nil {
		return atDestination(err)
	}
	if now, err := digestOf(ctx, to); err != nil || now != written {
		return atDestination(query.RefuseIf(err == nil, errors.New("the rows read back differ from those written"), err))
	}
	if now, err := digestOf(ctx, from); err != nil || now != read {
		return query.RefuseIf(err == nil, errors.New("something wrote to the old database meanwhile: stop it, and run the same command again"), err)
	}
	to.Tell("Compared all %d rows.", written.Rows)
	return nil
}

func (m move) fillTarget(ctx context.Context, hall *workingCopy) error {
	if err := m.target.UpTo(hall.Schema); err != nil {
		return err
	}
	if err := m.target.Seal(ctx, catalog.Seal{Arriving: true, Other: m.source.Place.String(), Move: m.id}); err != nil {
		return fmt.Errorf("the database cannot be marked: %w", err)
	}
	return dump.Load(ctx, m.target.Place, dump.FromStart(hall.File), m.options.Writing.Tally(hall.Rows))
}

// digestOf reads a whole database.
func digestOf(ctx context.Context, place dbconn.Place) (archive.Digest, error) {
	reader, writer := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, err := dump.Write(ctx, place, writer, nil)
		writer.CloseWithError(err)
	}()
	digest, err := archive.DigestOf(reader)
	_ = reader.Close()
	<-done
	return digest, err
}
