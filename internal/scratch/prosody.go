package scratch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// prosodyProgram finds version 13 where .ci/install unpacks it.
func prosodyProgram(kind XMPPKind) (string, error) {
	if kind == Prosody {
		return Program("prosody")
	}
	home, _ := os.UserHomeDir() // without one, nothing is found
	path, err := Program(filepath.Join(home, ".cache", "herna", "prosody13", "usr", "bin", "prosody"))
	if err != nil {
		return "", ErrNoProsody13
	}
	return path, nil
}

func (s *XMPPServer) prepareProsody(ctx context.Context, p *Process, options XMPPOptions) error {
	prosody, err := prosodyProgram(options.Kind)
	if err != nil {
		return err
	}
	edits := append(s.commonEdits(),
		`pidfile = "/run/prosody/prosody.pid"`, "run_as_root = true",
		"/var/lib/prosody", p.Dir, "/etc/prosody/certs", filepath.Dir(s.CAFile),
		"/var/log/prosody/prosody.log", "*console", "/etc/prosody/modules", p.Dir)
	if options.DebianLimits { // a public server has no module of ours
		edits = append(edits, `{ "herna_room" }`, "{}",
			"\nmodules_enabled = {", "\n"+`limits = { c2s = { rate = "10kb/s" } }`+"\n"+`modules_enabled = { "limits",`)
	} else if _, err := InstallConfig("mod_herna_room.lua", p.Dir); err != nil {
		return err
	}
	if options.DirectTLS {
		s.DirectTLSAddr = FreeAddr()
		edits = append(edits, "\nc2s_ports", "\nc2s_direct_tls_ports = { "+PortOf(s.DirectTLSAddr)+" }\nc2s_ports")
	}
	config, err := InstallConfig("prosody.cfg.lua", p.Dir, slices.Concat(edits, options.Edits)...)
	if err != nil {
		return err
	}
	p.Argv, p.Ready = []string{prosody, "--config", config, "-F"}, s.listening
	for _, account := range []string{Account, OtherAccount} {
		user, host, _ := strings.Cut(account, "@")
		if err := RunTool(ctx, p.Dir, prosody+"ctl", "--config", config, "register", user, host, Password); err != nil {
			return err
		}
	}
	return nil
}
