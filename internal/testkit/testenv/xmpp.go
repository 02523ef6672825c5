package testenv

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
)

// NewXMPP starts a server for one test.
func NewXMPP(t testing.TB, options scratch.XMPPOptions) *scratch.XMPPServer {
	t.Helper()
	server, err := scratch.StartXMPP(context.Background(), options)
	Check(t, err)
	adopt(t, server.Process)
	return server
}

// NewEjabberdCluster starts two ejabberd nodes, the second joined to the
// first. They find each other through an epmd of their own, on loopback.
func NewEjabberdCluster(t testing.TB) [2]*scratch.XMPPServer {
	t.Helper()
	ctx, epmdAddr, cookie := context.Background(), scratch.FreeAddr(), rand.Text()
	epmd, err := scratch.Start(ctx, "epmd", func(p *scratch.Process) error {
		program, err := scratch.Program("epmd")
		p.Argv = []string{program, "-address", "127.0.0.1", "-port", scratch.PortOf(epmdAddr)}
		p.Ready = func(ctx context.Context) error { return scratch.Listening(ctx, epmdAddr) }
		return err
	})
	Check(t, err)
	adopt(t, epmd)

	var nodes [2]*scratch.XMPPServer
	for i := range nodes {
		nodes[i] = NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Ejabberd, Adjust: func(p *scratch.Process) {
			if boot := slices.Index(p.Argv, "-eval") + 1; i > 0 {
				p.Argv[boot] = "ok = ejabberd_cluster:join('node1@127.0.0.1'), " + p.Argv[boot]
			}
			p.Name = fmt.Sprint("ejabberd", i+1)
			p.Argv = append(p.Argv, "-name", fmt.Sprintf("node%d@127.0.0.1", i+1), "-setcookie", cookie,
				"-start_epmd", "false", "-kernel", "inet_dist_use_interface", "{127,0,0,1}")
			p.Env = append(p.Env, "ERL_EPMD_PORT="+scratch.PortOf(epmdAddr))
		}})
	}
	return nodes
}
