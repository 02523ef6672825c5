package floor

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/go-sql-driver/mysql" // registers its driver
	_ "modernc.org/sqlite"             // likewise

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	// Under load the floor rests between commits as the referee does, which costs less than a commit for each move.
	commitSpacing = 2 * time.Millisecond
	longestRest   = 3 * time.Millisecond
	maxGroup      = 500
)

// openLog gives an append-only table that is as durable as the hall's.
func openLog(ctx context.Context, config Config) (*sql.DB, error) {
	driver, source := "mysql", config.DSN
	switch {
	case source == "":
		if err := os.MkdirAll(config.Dir, 0o700); err != nil {
			return nil, err
		}
		driver, source = "sqlite", filepath.Join(config.Dir, "floor.db")+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"
	case strings.Contains(source, "?"):
		source += "&interpolateParams=true"
	default:
		source += "?interpolateParams=true"
	}
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, err
	}
	_, err = db.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS bench_floor (game INT, step BIGINT, point VARCHAR(8), played_at BIGINT)`)
	if err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("create the floor's table: %w", err)
	}
	return db, nil
}

type relay struct {
	jid   string
	conn  net.Conn
	db    *sql.DB
	moves chan move
}

type move struct {
	Op    string
	Table int
	Step  int64
	At    string

	id, from, opponent string
}

func (r *relay) read(reader *xmlstream.Reader) error {
	seats := map[int][2]string{}
	for {
		e, err := reader.Next()
		if err != nil {
			return fmt.Errorf("read from the XMPP server: %w", err)
		}
		hall, _ := e.Child("hall", wire.Namespace)
		m := move{id: e.Attr("id"), from: e.Attr("from")}
		if !e.Has("type", "set") || json.Unmarshal(hall.Text(), &m) != nil {
			continue
		}
		switch pair := seats[m.Table]; m.Op {
		case "move":
			if m.opponent = pair[0]; m.opponent == m.from {
				m.opponent = pair[1]
			}
			r.moves <- m
			continue
		case "join":
			seats[m.Table] = [2]string{pair[1], m.from}
		}
		if _, err := r.conn.Write(r.appendStanza(nil, "iq", m.from, m.id, wire.Encode(wire.Self{Nick: m.from}))); err != nil {
			return err
		}
	}
}

func (r *relay) commit(ctx context.Context) error {
	var group []move
	var values []any
	var out []byte
	for first := range r.moves {
		began := time.Now()
		group, values, out = append(group[:0], first), values[:0], out[:0]
		for len(r.moves) > 0 && len(group) < maxGroup {
			group = append(group, <-r.moves)
		}
		for _, m := range group {
			values = append(values, m.Table, m.Step, m.At, began.UnixMilli())
			event := fmt.Appendf(nil, `{"table":%d,"step":%d,"add":[%q]}`, m.Table, m.Step+1, m.At)
			out = r.appendStanza(out, "message", m.opponent, "", event)
			out = r.appendStanza(out, "iq", m.from, m.id, event)
		}
		rows := strings.Repeat(",(?,?,?,?)", len(group))[1:]
		if _, err := r.db.ExecContext(ctx, "INSERT INTO bench_floor VALUES "+rows, values...); err != nil {
			return err
		}
		took := time.Since(began)
		if _, err := r.conn.Write(out); err != nil {
			return err
		}
		if len(group) > 1 {
			time.Sleep(max(commitSpacing-took, min(took, longestRest)))
		}
	}
	return nil
}

func (r *relay) appendStanza(out []byte, kind, to, id string, payload []byte) []byte {
	out = append(append(out, '<'), kind...)
	out = xmlstream.AppendAttr(xmlstream.AppendAttr(out, "from", r.jid), "to", to)
	if kind == "iq" {
		out = append(xmlstream.AppendAttr(out, "id", id), " type='result'"...)
	}
	out = xmlstream.AppendJSON(append(out, "><hall xmlns='"+wire.Namespace+"'>"...), payload)
	return append(append(append(out, "</hall></"...), kind...), '>')
}
