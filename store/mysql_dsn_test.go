package store

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestNoParameterOfTheDSNIsPassedOver(t *testing.T) {
	for parameters, want := range map[string]string{
		"sslmode=require":                    `"sslmode" is unknown; TLS is set by`,
		"useSSL=true":                        `"useSSL" is unknown; TLS is set by`,
		"ssl_mode=REQUIRED":                  `"ssl_mode" is unknown; TLS is set by`,
		"tls-versions=TLSv1.3":               `"tls-versions" is unknown`,
		"connect-timeout=5":                  `"connect-timeout" is unknown`,
		"strict=true":                        `"strict" is unknown`,
		"tls":                                "without a value",
		"ssl-ca=":                            "without a value",
		"ssl-mode=ALWAYS":                    "ssl-mode cannot be",
		"ssl-mode=VERIFY_CA":                 "add ssl-ca",
		"ssl-mode=REQUIRED&tls=false":        "both tls and ssl-mode",
		"ssl-mode=PREFERRED&ssl-ca=/ca.pem":  "would not use",
		"ssl-mode=DISABLED&ssl-cert=/me.pem": "would not use",
		"ssl-ca=mysql_dsn_test.go":           "no PEM certificate",
		"ssl-cert=/me.pem":                   "ssl-cert and ssl-key",

		"ssl-mode=REQUIRED&allowFallbackToPlaintext=true": "undoes the mode REQUIRED",
	} {
		for _, dsn := range []string{"herna:s3cret@tcp(db:3306)/hall?", "mysql://herna:s3cret@db/hall?"} {
			if _, err := parseDSN(dsn + parameters); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), "s3cret") {
				t.Errorf("%s%s: %v, want %s", dsn, parameters, err, want)
			}
		}
	}
}

func TestPasswordsAndPathsMayHoldTheDSNsOwnSigns(t *testing.T) {
	for _, tail := range []string{"tcp(db:3306)/hall", "unix(/run/mysqld/mysqld.sock)/hall?loc=Europe/Prague", "/hall?charset=utf8&parseTime=true"} {
		config, err := parseDSN("herna:a/b?c@d)@" + tail)
		if err != nil || config.Passwd != "a/b?c@d)" || config.DBName != "hall" {
			t.Errorf("%s: %+v, %v", tail, config, err)
		}
	}
}

func TestRequiredTLSIsNeverGivenUp(t *testing.T) {
	_, err := InspectSchema(t.Context(), Config{DSN: testenv.NewDatabase(t, testenv.MariaDB) + "?ssl-mode=REQUIRED"})
	if !strings.Contains(fmt.Sprint(err), "offers no TLS") {
		t.Errorf("a server without a certificate: %v", err)
	}
}

func TestSettingsThatLoseCommitsAreRisks(t *testing.T) {
	for _, c := range []struct {
		server map[string]string
		want   string
	}{
		{map[string]string{"innodb_flush_log_at_trx_commit": "3", "log_bin": "OFF", "sync_binlog": "0"}, "[]"},
		{map[string]string{"log_bin": "ON", "sync_binlog": "0"}, "sync_binlog=0, a power cut"},
		{map[string]string{"Innodb_redo_log_enabled": "OFF"}, "redo log off, a crash"},
		{map[string]string{"innodb_flush_method": "nosync"}, "nosync, a power cut"},
		{map[string]string{"innodb_doublewrite": "OFF"}, "set it to ON"},
	} {
		if got := fmt.Sprint(risksOf(c.server)); !strings.Contains(got, c.want) {
			t.Errorf("%v: %s", c.server, got)
		}
	}
}
