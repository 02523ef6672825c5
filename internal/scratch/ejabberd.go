package scratch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (s *XMPPServer) prepareEjabberd(p *Process, options XMPPOptions, keyFile string) error {
	erl, err := Program("erl")
	if err != nil {
		return err
	}
	installed, _ := filepath.Glob("/usr/lib/*/ejabberd-*/ebin")
	if len(installed) == 0 {
		return fmt.Errorf("ejabberd is %w", ErrMissing)
	}
	edits := append(s.commonEdits(), `"/etc/ejabberd/ejabberd.pem"`, fmt.Sprintf("%q, %q", s.CAFile, keyFile))
	if options.DebianLimits {
		edits = append(edits, "starttls_required: true", "starttls_required: true\n    shaper: c2s_shaper",
			"\nacl:", "\nshaper:\n  normal: {rate: 3000, burst_size: 20000}\nshaper_rules:\n  c2s_shaper: normal\nacl:")
	}
	if options.DirectTLS {
		s.DirectTLSAddr = FreeAddr()
		edits = append(edits, "\nlisten:", "\nlisten:\n  - {port: "+PortOf(s.DirectTLSAddr)+", ip: 127.0.0.1, module: ejabberd_c2s, tls: true}")
	}
	config, err := InstallConfig("ejabberd.yml", p.Dir, slices.Concat(edits, options.Edits)...)
	if err != nil {
		return err
	}
	var boot strings.Builder
	for _, account := range []string{Account, OtherAccount} {
		user, host, _ := strings.Cut(account, "@")
		fmt.Fprintf(&boot, "ejabberd_auth:try_register(<<%q>>, <<%q>>, <<%q>>), ", user, host, Password)
	}
	boot.WriteString(`file:write_file("ready-" ++ os:getpid(), "")`)
	// Plain erl without a node name needs no epmd, distribution port or change of user.
	p.Argv = []string{
		erl, "-noinput", "+sbwt", "none", "+sbwtdcpu", "none", "+sbwtdio", "none",
		"-mnesia", "dir", `"data"`, "-s", "ejabberd", "-eval", boot.String(),
	}
	p.Env = []string{
		"ERL_LIBS=" + filepath.Dir(filepath.Dir(installed[0])), "ERL_CRASH_DUMP_BYTES=0",
		"EJABBERD_CONFIG_PATH=" + config, "EJABBERD_LOG_PATH=" + filepath.Join(p.Dir, "log"),
	}
	p.Ready = func(ctx context.Context) error {
		if _, err := os.Stat(filepath.Join(p.Dir, fmt.Sprint("ready-", p.Pid()))); err != nil {
			return errors.New("still booting")
		}
		return s.listening(ctx)
	}
	return nil
}
