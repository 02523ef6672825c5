package archive

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
)

// Digest is equal for two backups that have the same rows, in whatever order.
type Digest struct {
	Rows int64
	sum  uint64
}

// DigestOf reads a backup to its end, and decodes every row as a restore would.
func DigestOf(r io.Reader) (digest Digest, err error) {
	var table Table
	var text []byte
	err = Read(r, func(t Table) error {
		table = t
		return nil
	}, func(row []any) error {
		text = append(text[:0], table.Name...)
		for i, value := range row {
			text = fmt.Appendf(text, " %s=%#v", table.Columns[i], value)
		}
		hash := sha256.Sum256(text)
		digest.Rows++
		digest.sum += binary.BigEndian.Uint64(hash[:])
		return nil
	})
	return digest, err
}
