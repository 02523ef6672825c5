package store_test

import (
	"crypto/rand"
	"testing"

	"github.com/go-sql-driver/mysql"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/upkeep"
)

func TestAChangedPasswordIsFollowedButAnotherDatabaseIsNot(t *testing.T) {
	for _, kind := range []scratch.DatabaseKind{scratch.MariaDB, scratch.MySQL} {
		t.Run(string(kind), func(t *testing.T) {
			login, err := mysql.ParseDSN(testenv.NewDatabase(t, kind))
			testenv.Check(t, err)
			server := scratch.DatabaseServer{Addr: login.Addr}
			login.User, login.Passwd = "u"+rand.Text()[:12], "first"
			user := login.User + "@'%'"
			testenv.Check(t, server.Exec(t.Context(), "CREATE USER "+user+" IDENTIFIED BY 'first'"))
			defer func() { testenv.Check(t, server.Exec(t.Context(), "DROP USER "+user)) }()
			testenv.Check(t, server.Exec(t.Context(), "GRANT ALL ON "+login.DBName+".* TO "+user))
			s := dbtest.Open(t, store.Config{DSN: login.FormatDSN(), Reread: login.FormatDSN})

			testenv.Check(t, server.Exec(t.Context(), "ALTER USER "+user+" IDENTIFIED BY 'second'"))
			s.Reader.SetMaxIdleConns(0)
			if s.Reader.PingContext(t.Context()) == nil {
				t.Fatal("the old password still works")
			}
			login.Passwd = "second"
			testenv.Check(t, s.Reader.PingContext(t.Context()))
			testenv.Check(t, upkeep.Run(t.Context(), s, s.Now()))

			login.DBName = "another"
			if place := s.Config.Place(); place.DSN != s.Config.DSN {
				t.Errorf("the hall has gone over to %s", place)
			}
		})
	}
}
