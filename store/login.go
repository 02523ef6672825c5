package store

import (
	"context"

	"github.com/go-sql-driver/mysql"

	"github.com/herna-hall/herna/store/internal/dbconn"
)

// currentDSN follows a change of the login, but never leads a running hall to another database.
func (c Config) currentDSN() string {
	if c.DSN == "" || c.Reread == nil {
		return c.DSN
	}
	dsn := c.Reread()
	first, firstErr := dbconn.ParseDSN(c.DSN)
	now, err := dbconn.ParseDSN(dsn)
	if firstErr != nil || err != nil || now.Net != first.Net || now.Addr != first.Addr || now.DBName != first.DBName {
		return c.DSN
	}
	return dsn
}

// renewLogin runs before each new connection to MySQL.
func (c Config) renewLogin(_ context.Context, connection *mysql.Config) error {
	now, err := dbconn.ParseDSN(c.currentDSN())
	if err == nil {
		connection.User, connection.Passwd = now.User, now.Passwd
	}
	return err
}
