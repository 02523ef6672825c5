package testenv

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
)

// Proxy is a running nginx with deploy/nginx.conf.
type Proxy struct {
	*scratch.Process
	// CAFile is the authority of its certificate.
	CAFile string
	// PlainAddr is the port that only redirects to HTTPS.
	PlainAddr string
	// IPv6 says that it also listens on the same two ports of ::1, which not every machine has.
	IPv6 bool
	// AccessLog is the file of requests.
	AccessLog string
}

// One process, so that no worker outlives a kill.
const nginxFrame = `daemon off; master_process off; pid pid; error_log stderr;
events {}
http {
	access_log access.log;
	client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
	include %s;
}`

// NewProxy starts nginx with TLS on addr, in front of herna's address and an XMPP server's HTTP address.
func NewProxy(t testing.TB, addr, web, xmpp string) *Proxy {
	t.Helper()
	proxy := &Proxy{PlainAddr: scratch.FreeAddr(), IPv6: hasIPv6Loopback()}
	var err error
	proxy.Process, err = scratch.Start(context.Background(), "nginx", func(p *scratch.Process) error {
		nginx, err := scratch.Program("nginx")
		if err != nil {
			return err
		}
		var keyFile string
		if proxy.CAFile, keyFile, err = scratch.WriteCertificate(p.Dir); err != nil {
			return err
		}
		proxy.AccessLog = filepath.Join(p.Dir, "access.log")
		listen6 := "listen [::1]:"
		if !proxy.IPv6 {
			listen6 = "#"
		}
		const live = "/etc/letsencrypt/live/hall.example.org/"
		site, err := scratch.InstallConfig("nginx.conf", p.Dir,
			live+"fullchain.pem", proxy.CAFile, live+"privkey.pem", keyFile,
			"https://hall.example.org", "https://"+addr, "hall.example.org", "localhost",
			"listen 80;", "listen "+proxy.PlainAddr+";", "listen 443 ", "listen "+addr+" ",
			"listen [::]:80;", listen6+scratch.PortOf(proxy.PlainAddr)+";", "listen [::]:443 ", listen6+scratch.PortOf(addr)+" ",
			"127.0.0.1:8080", web, "127.0.0.1:5280", xmpp)
		if err != nil {
			return err
		}
		frame := filepath.Join(p.Dir, "frame.conf")
		p.Argv = []string{nginx, "-e", "stderr", "-p", p.Dir, "-c", frame}
		p.Ready = func(ctx context.Context) error { return scratch.Listening(ctx, addr, proxy.PlainAddr) }
		return os.WriteFile(frame, fmt.Appendf(nil, nginxFrame, site), 0o600)
	})
	Check(t, err)
	adopt(t, proxy.Process)
	return proxy
}

func hasIPv6Loopback() bool {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "[::1]:0")
	return err == nil && listener.Close() == nil
}
