package main

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestWhatFollowsFromTheDomain(t *testing.T) {
	const own = "--acme-directory=https://127.0.0.1:1/dir --domain=Hall.example "
	for arguments, want := range map[string]string{
		own:                             ":443 :80 https://hall.example",
		own + "--listen=127.0.0.1:8080": "127.0.0.1:8080 127.0.0.1:80 https://hall.example:8080",
		own + "--config=" + settingsFile(t, `listen = "[::1]:443"`):                   "[::1]:443 [::1]:80 https://hall.example",
		own + "--listen=:8443 --http-listen=:8080 --public-url=https://hall.example/": ":8443 :8080 https://hall.example",
		own + "--public-url=http://hall.example":                                      "is not an HTTPS address of --domain",
		own + "--public-url=https://other.example":                                    "is not an HTTPS address of --domain",
		own + "--acme-directory=127.0.0.1":                                            "--acme-directory: ",
		own + "--domain=https://hall.example":                                         "is not a DNS name",
		"--domain=localhost":                                                          "no public authority certifies",
		"--domain=hall.local":                                                         "no public authority certifies",
		"--acme-ca=ca.pem":                                                            "need --domain",
	} {
		parser, err := newParser(t.Context())
		testenv.Check(t, err)
		parsed, err := parser.Parse(strings.Fields("serve " + arguments))
		testenv.Check(t, err)
		f := parsed.Selected().Target.Interface().(serveCommand).serverFlags
		if err := f.settleHTTPS(parsed); err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v, want %s", arguments, err, want)
			}
		} else if got := f.Listen + " " + f.HTTPListen + " " + f.PublicURL; got != want {
			t.Errorf("%s gives %s, want %s", arguments, got, want)
		}
	}
}

func TestAResetLinkLeadsToTheDomain(t *testing.T) {
	parser, err := newParser(t.Context())
	testenv.Check(t, err)
	parsed, err := parser.Parse([]string{"admin", "reset-link", "Ann", "--config=" + settingsFile(t, `domain = "hall.example"`)})
	testenv.Check(t, err)
	if command := parsed.Selected().Target.Interface().(resetLinkCommand); command.site() != "https://hall.example" {
		t.Errorf("it leads to %s", command.site())
	}
}
