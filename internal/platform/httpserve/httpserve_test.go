package httpserve

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

func start(t *testing.T, limits Limits) (ask func(header string) (net.Conn, string)) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- Serve(ctx, listener, http.NotFoundHandler(), limits, io.Discard) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return func(request string) (net.Conn, string) {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		_, _ = io.WriteString(conn, request)
		status, _ := bufio.NewReader(conn).ReadString('\n')
		return conn, status
	}
}

const get = "GET / HTTP/1.1\r\nHost: hall\r\n\r\n"

func TestConnectionsBeyondALimitAreRefusedUntilOneCloses(t *testing.T) {
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	for name, limits := range map[string]Limits{
		"per address": {Total: 10, PerAddress: 2},
		"in all":      {Total: 2, PerAddress: 1, Proxies: loopback},
	} {
		t.Run(name, func(t *testing.T) {
			ask := start(t, limits)
			first, _ := ask(get)
			if _, status := ask(get); !strings.Contains(status, "404") {
				t.Fatalf("the second connection got %q", status)
			}
			if _, status := ask(""); !strings.Contains(status, "503") {
				t.Fatalf("the third connection got %q", status)
			}
			_ = first.Close()
			for tries := 0; ; tries++ {
				conn, status := ask(get)
				_ = conn.Close()
				if strings.Contains(status, "404") {
					return
				}
				if tries == 5000 {
					t.Fatal("the closed connection still counts")
				}
			}
		})
	}
}

func TestOversizedHeadersAreRefused(t *testing.T) {
	_, status := start(t, Limits{Total: 1, PerAddress: 1})("GET / HTTP/1.1\r\nX: " + strings.Repeat("x", 2*maxHeaderBytes))
	if !strings.Contains(status, "431") {
		t.Fatalf("got %q", status)
	}
}
