package dbconn

import (
	"context"
	"database/sql/driver"
	"errors"
	"time"
)

// sessionSettings replace each default of the server that would change what the hall's statements do.
// The timeout is the longest that every server takes: the migration's lock is held by an idle connection.
const sessionSettings = `SET time_zone = '+00:00', autocommit = 1, completion_type = 0,
	sql_mode = 'STRICT_ALL_TABLES,ONLY_FULL_GROUP_BY,NO_ENGINE_SUBSTITUTION', default_storage_engine = InnoDB,
	sql_select_limit = 18446744073709551615, sql_big_selects = 1, sql_safe_updates = 0, sql_auto_is_null = 0,
	wait_timeout = 2147483`

// IsReadOnly is a condition. The variable is a number on some servers and a word on others.
const IsReadOnly = `(CONCAT(@@read_only) NOT IN ('0', 'OFF') OR @@innodb_read_only)`

// primaryTrust is how long a connection is used before it asks whether its server still takes writes.
const primaryTrust = time.Second

// sessionConnector sets up each new connection.
type sessionConnector struct {
	driver.Connector
	settings string
}

func (c sessionConnector) Connect(ctx context.Context) (driver.Conn, error) {
	dialled, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := &primaryConn{mysqlConn: dialled.(mysqlConn), checked: time.Now()}
	for _, statement := range []string{"SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED", sessionSettings + c.settings} {
		if _, err := conn.ExecContext(ctx, statement, nil); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return conn, nil
}

// mysqlConn is all that database/sql uses of the driver's connection.
type mysqlConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.ExecerContext
	driver.QueryerContext
	driver.NamedValueChecker
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

// primaryConn leaves its pool when its server is read-only, since after a failover the same address
// leads to another. The driver's rejectReadOnly waits for a refused write, which never comes to a
// connection that only reads, or whose user is privileged.
type primaryConn struct {
	mysqlConn
	checked time.Time
}

// ResetSession is called before each reuse.
func (c *primaryConn) ResetSession(ctx context.Context) error {
	if err := c.mysqlConn.ResetSession(ctx); err != nil || time.Since(c.checked) < primaryTrust {
		return err
	}
	rows, err := c.QueryContext(ctx, `SELECT 1 FROM DUAL WHERE NOT `+IsReadOnly, nil)
	if err != nil || errors.Join(rows.Next(make([]driver.Value, 1)), rows.Close()) != nil {
		return driver.ErrBadConn
	}
	c.checked = time.Now()
	return nil
}
