package dbconn

import (
	"context"
	"crypto/tls"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Why MySQL turns a new connection away.
const (
	mysqlUnknownVariable = 1193
	mysqlTLSRequired     = 3159
)

// MySQLPool has up to size connections. Settings, each after a comma, add to those of every session.
func MySQLPool(config *mysql.Config, settings string, size int) (*sql.DB, error) {
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, errBadDSN
	}
	db := sized(sql.OpenDB(sessionConnector{connector, settings}), size)
	db.SetConnMaxIdleTime(time.Minute)
	return db, nil
}

// ExplainMySQL turns a failure to connect into its cause and remedy.
func ExplainMySQL(config *mysql.Config, err error) error {
	if unverified, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the certificate of MySQL at %s is not trusted: %w; check the host in --db, and name the server's authority there with ssl-ca=FILE", config.Addr, unverified.Err)
	}
	if errors.Is(err, mysql.ErrNoTLS) {
		return fmt.Errorf("MySQL at %s offers no TLS, which --db demands; give the server a certificate", config.Addr)
	}
	switch dialect.MySQLNumber(err) {
	case 0:
		return fmt.Errorf("cannot reach MySQL at %s: %w; check that it runs and that --db has its address", config.Addr, err)
	case mysqlTLSRequired:
		return fmt.Errorf("MySQL at %s takes only TLS (require_secure_transport); %s", config.Addr, tlsRemedy(config))
	case dialect.AccessDenied, dialect.LoginRefused:
		if remedy := tlsRemedy(config); remedy != "" { // MariaDB refuses a lack of TLS in the same words
			return fmt.Errorf("MySQL at %s refused the user %q; check the user and password in --db. If the server takes only TLS (require_secure_transport, REQUIRE SSL), %s", config.Addr, config.User, remedy)
		}
		return fmt.Errorf("MySQL at %s refused the user %q; check the user and password in --db", config.Addr, config.User)
	case mysqlUnknownVariable:
		return fmt.Errorf("a parameter of --db is known neither to the driver nor to the server: %w; remove it", err)
	case dialect.NoAccessToDatabase:
		return fmt.Errorf("the MySQL user %q may not use the database %q; create it and GRANT ALL on it to that user", config.User, config.DBName)
	case dialect.UnknownDatabase:
		return fmt.Errorf("MySQL at %s has no database %q; make it with CREATE DATABASE, or correct --db", config.Addr, config.DBName)
	}
	return fmt.Errorf("MySQL at %s refused the connection: %w", config.Addr, err)
}

// tlsRemedy is empty where the connection cannot have been without TLS.
func tlsRemedy(config *mysql.Config) string {
	switch {
	case config.TLS == nil:
		return "let --db use it with ssl-mode=REQUIRED"
	case config.AllowFallbackToPlaintext:
		return "see that it has a certificate"
	}
	return ""
}

// LockMySQL keeps other processes from migrating until db is closed.
func LockMySQL(ctx context.Context, db *sql.DB) error {
	got, err := query.Value[bool](ctx, db, `SELECT GET_LOCK(LEFT(CONCAT('herna.', DATABASE()), 64), ?)`, int(migrationPatience.Seconds()))
	if err == nil && !got {
		return errors.New("another process is still migrating the database; wait for it to finish and start again")
	}
	return err
}

// WithMySQL lends a new connection, which knows its user's present name.
func WithMySQL(ctx context.Context, place Place, use func(*sql.DB) error) error {
	settings, err := ParseDSN(place.DSN)
	if err != nil {
		return err
	}
	db, err := MySQLPool(settings, "", 1)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := db.PingContext(ctx); err != nil {
		return ExplainMySQL(settings, err)
	}
	return use(db)
}
