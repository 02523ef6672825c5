package dbconn

import (
	"fmt"
	"strings"
	"testing"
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
			if _, err := ParseDSN(dsn + parameters); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), "s3cret") {
				t.Errorf("%s%s: %v, want %s", dsn, parameters, err, want)
			}
		}
	}
}

func TestPasswordsAndPathsMayHoldTheDSNsOwnSigns(t *testing.T) {
	for _, tail := range []string{"tcp(db:3306)/hall", "unix(/run/mysqld/mysqld.sock)/hall?loc=Europe/Prague", "/hall?charset=utf8&parseTime=true"} {
		config, err := ParseDSN("herna:a/b?c@d)@" + tail)
		if err != nil || config.Passwd != "a/b?c@d)" || config.DBName != "hall" {
			t.Errorf("%s: %+v, %v", tail, config, err)
		}
	}
}

func TestAURLsPasswordMayHoldAnything(t *testing.T) {
	got, err := ParseDSN("mysql://ann:p%40%2F%3Ass@[::1]/hall?tls=skip-verify")
	if err != nil || got.User != "ann" || got.Passwd != "p@/:ss" || got.Addr != "[::1]:3306" || got.DBName != "hall" || got.TLS == nil {
		t.Errorf("%+v, %v", got, err)
	}
}
