package httpserve

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"time"
)

func TestATLSConnectionOverTheLimitIsClosedWithoutWaitingForIt(t *testing.T) {
	server, silent := net.Pipe()
	go new(counter).track(tls.Server(server, &tls.Config{}), http.StateNew)
	_ = silent.SetReadDeadline(time.Now().Add(time.Minute)) // fails once the other end is closed
	if _, err := silent.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
