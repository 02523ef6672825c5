package dbhealth

import (
	"database/sql"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/query"
)

func (o oddServer) testTLS(t *testing.T) {
	stranger, _, err := scratch.WriteCertificate(t.TempDir())
	testenv.Check(t, err)
	o.run(t, "CREATE USER certified@'%' IDENTIFIED BY 'secret' REQUIRE X509", "GRANT ALL ON hall.* TO certified@'%'")
	if inspect(t, o.as("herna", "ssl-mode=DISABLED")).Encrypted {
		t.Error("DISABLED used TLS")
	}
	o.set(t, "require_secure_transport", "ON")
	for _, c := range []struct{ user, parameters, refusal string }{
		{"herna", "", ""},
		{"herna", "ssl-mode=REQUIRED", ""},
		{"herna", "tls=skip-verify", ""},
		{"herna", "ssl-ca=" + o.cert, ""},
		{"herna", "ssl-mode=verify_identity&ssl-ca=" + o.cert, ""},
		{"herna", "tls=true&ssl-ca=" + o.cert, ""},
		{"certified", "ssl-cert=" + o.cert + "&ssl-key=" + o.key, ""},
		{"certified", "", "refused the user"},
		{"herna", "ssl-mode=DISABLED", "require_secure_transport"},
		{"herna", "ssl-mode=VERIFY_IDENTITY", "not trusted"},
		{"herna", "ssl-mode=REQUIRED&ssl-ca=" + stranger, "not trusted"},
		{"herna", "ssl-ca=" + filepath.Join(filepath.Dir(stranger), "none"), "no such file"},
		{"herna", "characterEncoding=utf8", "a parameter of --db"},
	} {
		health, err := Inspect(t.Context(), o.as(c.user, c.parameters))
		if c.refusal == "" && (err != nil || !health.Encrypted) || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s with %q: encrypted %v, %v", c.user, c.parameters, health.Encrypted, err)
		}
	}
}

// switchboard forwards each new connection to the address that target then holds.
func switchboard(t *testing.T, target *atomic.Value) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	testenv.Check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	pump := func(to, from net.Conn) { _, _ = io.Copy(to, from); _ = to.Close() }
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target.Load().(string)); err == nil {
				go pump(client, server)
				go pump(server, client)
			}
		}
	}()
	return listener.Addr().String()
}

// The user is root, whom a read-only server refuses nothing.
func (o oddServer) testFailover(t *testing.T) {
	successor, err := dbconn.ParseDSN(testenv.NewDatabase(t, o.kind))
	testenv.Check(t, err)
	o.run(t, "CREATE DATABASE "+successor.DBName)
	var primary atomic.Value
	primary.Store(o.Addr)
	config := store.Config{DSN: "root@tcp(" + switchboard(t, &primary) + ")/" + successor.DBName}
	s, err := store.Connect(config)
	testenv.Check(t, err)
	defer s.Close()
	onOldServer := func() (pools int) {
		for _, pool := range []*sql.DB{s.Reader, s.HallReader, s.Writer} {
			port, err := query.Value[string](t.Context(), pool, "SELECT @@port")
			testenv.Check(t, err)
			if strings.HasSuffix(o.Addr, ":"+port) {
				pools++
			}
		}
		return pools
	}
	o.set(t, "read_only", "ON")
	if pools, obstacles := onOldServer(), inspect(t, config).Obstacles; pools != 3 || len(obstacles) != 1 {
		t.Fatalf("%d pools are on the old server, whose obstacles are %v", pools, obstacles)
	}
	primary.Store(successor.Addr)
	for deadline := time.Now().Add(30 * time.Second); onOldServer() > 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the connections stay with the read-only server")
		}
	}
}

func TestRequiredTLSIsNeverGivenUp(t *testing.T) {
	_, err := store.InspectSchema(t.Context(), store.Config{DSN: testenv.NewDatabase(t, scratch.MariaDB) + "?ssl-mode=REQUIRED"})
	if !strings.Contains(fmt.Sprint(err), "offers no TLS") {
		t.Errorf("a server without a certificate: %v", err)
	}
}
