package testenv

import (
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
)

// NewEjabberdCluster starts two ejabberd nodes, the second joined to the
// first. They find each other through an epmd of their own, on loopback.
func NewEjabberdCluster(t TB) [2]*XMPPServer {
	t.Helper()
	ctx, epmdAddr, cookie := context.Background(), FreeAddr(), rand.Text()
	epmd, err := launchNew(ctx, "epmd", func(p *Process) error {
		program, err := Program("epmd")
		p.argv = []string{program, "-address", "127.0.0.1", "-port", portOf(epmdAddr)}
		p.ready = func(ctx context.Context) error { return listening(ctx, epmdAddr) }
		return err
	})
	Check(t, err)
	adopt(t, epmd)

	var nodes [2]*XMPPServer
	for i := range nodes {
		s := &XMPPServer{ClientAddr: FreeAddr(), ComponentAddr: FreeAddr(), HTTPAddr: FreeAddr()}
		s.Process, err = launchNew(ctx, fmt.Sprint("ejabberd", i+1), func(p *Process) error {
			var keyFile string
			if s.CAFile, keyFile, err = WriteCertificate(filepath.Join(p.Dir, "certs")); err != nil {
				return err
			}
			if err := s.prepareEjabberd(p, XMPPOptions{Kind: Ejabberd}, keyFile); err != nil {
				return err
			}
			if boot := slices.Index(p.argv, "-eval") + 1; i > 0 {
				p.argv[boot] = "ok = ejabberd_cluster:join('node1@127.0.0.1'), " + p.argv[boot]
			}
			p.argv = append(p.argv, "-name", fmt.Sprintf("node%d@127.0.0.1", i+1), "-setcookie", cookie,
				"-start_epmd", "false", "-kernel", "inet_dist_use_interface", "{127,0,0,1}")
			p.env = append(p.env, "ERL_EPMD_PORT="+portOf(epmdAddr))
			return nil
		})
		Check(t, err)
		adopt(t, s.Process)
		nodes[i] = s
	}
	return nodes
}
