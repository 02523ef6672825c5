// Package bench measures a hall with real XMPP clients that play real games.
package bench

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
)

// Builtin and SQLite name the defaults, beside scratch's kinds of server.
const (
	Builtin = "builtin"
	SQLite  = "sqlite"
)

// FloorCommand is the herna command that serves package floor.
const FloorCommand = "bench-floor"

// Setup says what to measure.
type Setup struct {
	URL       string // of a running hall; if set, nothing is started
	Transport hallclient.Transport

	Binary   string   // herna
	XMPP     string   // Builtin, or a server to start: prosody or ejabberd
	Database string   // SQLite, or a server to start: mariadb or mysql
	DSN      string   // of a running MySQL server, instead
	Flags    []string // for the hall's process
}

// servers are those that a hall and its floor have in common.
type servers struct {
	Setup
	xmpp     *scratch.XMPPServer
	database *scratch.DatabaseServer
}

func startServers(ctx context.Context, setup Setup) (*servers, error) {
	s := &servers{Setup: setup}
	if setup.URL != "" {
		return s, nil
	}
	if setup.XMPP != Builtin {
		xmpp, err := scratch.StartXMPP(ctx, scratch.XMPPOptions{Kind: scratch.XMPPKind(setup.XMPP)})
		if err != nil {
			return nil, err
		}
		s.xmpp = xmpp
		s.Flags = slices.Concat(xmpp.ComponentFlags(scratch.Component), []string{xmpp.WebSocketFlag()}, s.Flags)
	}
	if setup.Database != SQLite && setup.DSN == "" {
		database, err := scratch.StartDatabaseServer(ctx, scratch.DatabaseKind(setup.Database))
		if err == nil {
			s.database = database
			s.DSN, err = database.Fresh(ctx)
		}
		if err != nil {
			s.close()
			return nil, err
		}
	}
	return s, nil
}

func (s *servers) close() {
	if s.xmpp != nil {
		s.xmpp.Close()
	}
	if s.database != nil {
		s.database.Close()
	}
}

// Hall is a hall under measurement, or its floor.
type Hall struct {
	URL     string
	servers *servers
	process *scratch.Herna // nil for a hall that was already running
	isFloor bool
}

// StartHall starts a hall in a process of its own, with the servers that it needs.
func StartHall(ctx context.Context, setup Setup) (*Hall, error) {
	s, err := startServers(ctx, setup)
	if err != nil {
		return nil, err
	}
	hall, err := s.start(ctx, "serve")
	if err != nil {
		s.close()
	}
	return hall, err
}

func (s *servers) start(ctx context.Context, command string) (*Hall, error) {
	hall := &Hall{URL: s.URL, servers: s, isFloor: command == FloorCommand}
	if s.URL != "" {
		return hall, nil
	}
	process, err := scratch.StartHerna(ctx, scratch.HernaOptions{Binary: s.Binary, Command: command, Flags: s.Flags, Env: s.environment()})
	if err != nil {
		return nil, err
	}
	hall.URL, hall.process = process.URL, process
	return hall, nil
}

// environment raises the limits by address, since every player comes from one.
func (s *servers) environment() []string {
	variables := []string{"HERNA_LIMIT_FACTOR=10000"}
	if s.DSN != "" {
		variables = append(variables, "HERNA_DB="+s.DSN)
	}
	return variables
}

// Options are those with which a player should connect.
func (h *Hall) Options() hallclient.Options {
	return hallclient.Options{Transport: h.servers.Transport}
}

func (h *Hall) stop() {
	if h.process != nil {
		h.process.Close()
	}
}

// Close ends everything that StartHall started, and removes its data.
func (h *Hall) Close() {
	h.stop()
	h.servers.close()
}
