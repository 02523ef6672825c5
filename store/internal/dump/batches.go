package dump

import (
	"context"
	"io"

	"github.com/herna-hall/herna/store/internal/archive"
)

// batchBytes is well under any server's max_allowed_packet.
const batchBytes = 1 << 20

// batch is rows of one table. A table begins with one that has none.
type batch struct {
	table archive.Table
	rows  [][]any
}

// readBatches decodes a backup, so that another goroutine can insert meanwhile.
func readBatches(ctx context.Context, backup io.Reader, out chan<- batch) error {
	var next batch
	var size int
	send := func() error {
		select {
		case out <- next:
			next.rows, size = nil, 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	flush := func() error {
		if len(next.rows) == 0 {
			return nil
		}
		return send()
	}
	err := archive.Read(backup, func(table archive.Table) error {
		if err := flush(); err != nil {
			return err
		}
		next.table = table
		return send()
	}, func(row []any) error {
		if next.rows, size = append(next.rows, row), size+sizeOf(row); size < batchBytes {
			return nil
		}
		return send()
	})
	if err != nil {
		return err
	}
	return flush()
}

func sizeOf(row []any) int {
	size := 8 * len(row)
	for _, value := range row {
		switch value := value.(type) {
		case string:
			size += len(value)
		case []byte:
			size += len(value)
		}
	}
	return size
}
