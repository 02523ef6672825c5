package testenv

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"strconv"
	"strings"

	"golang.org/x/net/dns/dnsmessage"

	"github.com/herna-hall/herna/internal/scratch"
)

// Resolver answers from memory and never asks the network. Each key is a domain, and its
// values are the loopback addresses of its XMPP service, in order of priority;
// one for direct TLS begins with tls://. No other name exists.
func Resolver(services map[string][]string) *net.Resolver {
	return &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		client, server := net.Pipe()
		go func() {
			defer server.Close()
			_ = answerQuery(server, services) // the resolver reports a missing answer
		}()
		return client, nil
	}}
}

func answerQuery(conn net.Conn, services map[string][]string) error {
	var length uint16
	if err := binary.Read(conn, binary.BigEndian, &length); err != nil {
		return err
	}
	packet := make([]byte, length)
	if _, err := io.ReadFull(conn, packet); err != nil {
		return err
	}
	var message dnsmessage.Message
	if err := message.Unpack(packet); err != nil {
		return err
	}
	message.Response, message.Authoritative, message.RCode = true, true, dnsmessage.RCodeNameError
	question := message.Questions[0]
	header := dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class}
	name := strings.TrimSuffix(question.Name.String(), ".")
	if name == "localhost" && question.Type == dnsmessage.TypeA {
		message.Answers = []dnsmessage.Resource{{Header: header, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}}}}
	}
	if service, domain, _ := strings.Cut(name, "._tcp."); service == "_xmpp-client" || service == "_xmpps-client" {
		for priority, addr := range services[domain] {
			if strings.HasPrefix(addr, "tls://") != (service == "_xmpps-client") {
				continue
			}
			port, _ := strconv.Atoi(scratch.PortOf(addr))
			record := &dnsmessage.SRVResource{Priority: uint16(priority), Port: uint16(port), Target: dnsmessage.MustNewName("localhost.")}
			message.Answers = append(message.Answers, dnsmessage.Resource{Header: header, Body: record})
		}
	}
	if len(message.Answers) > 0 {
		message.RCode = dnsmessage.RCodeSuccess
	}
	packet, err := message.Pack()
	if err == nil {
		_, err = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(packet))), packet...))
	}
	return err
}
