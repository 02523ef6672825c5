package scratch

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"time"
)

// HernaOptions describes a herna process. It gets --listen and --data of its own, before Flags.
type HernaOptions struct {
	Binary  string
	Command string // serve (the default), web or referee
	Flags   []string
	Env     []string
	Files   map[string]string // by name, written into its working directory
	Addr    string            // by default, a free one
	// ReadyPath must answer 200 before Start returns. The default is /readyz; give
	// /healthz for a standby, or for a web process that has no referee yet.
	ReadyPath string
}

// Herna is a running herna process.
type Herna struct {
	*Process
	URL     string
	DataDir string
}

// StartHerna starts herna in a folder outside the checkout.
func StartHerna(ctx context.Context, options HernaOptions) (*Herna, error) {
	command, addr := cmp.Or(options.Command, "serve"), cmp.Or(options.Addr, FreeAddr())
	h := &Herna{URL: "http://" + addr}
	var err error
	h.Process, err = Start(ctx, "herna-"+command, func(p *Process) error {
		h.DataDir = filepath.Join(p.Dir, "data")
		p.Argv = slices.Concat([]string{options.Binary, command, "--listen=" + addr, "--data=" + h.DataDir}, options.Flags)
		p.Env = options.Env
		p.Ready = func(ctx context.Context) error { return answersOK(ctx, h.URL+cmp.Or(options.ReadyPath, "/readyz")) }
		return WriteFiles(p.Dir, options.Files)
	})
	return h, err
}

var prober = &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}

func answersOK(ctx context.Context, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return err
	}
	response, err := prober.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s", url, response.Status)
	}
	return nil
}
