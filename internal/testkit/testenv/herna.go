package testenv

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// BinaryEnv names the variable that holds the path of a herna already built.
const BinaryEnv = "HERNA_TEST_BINARY"

// Binary returns the path of herna, built from this checkout once per test binary or per `make test`.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv(BinaryEnv); path != "" {
		return path, nil
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir, err := scratch("binary")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "herna")
	return path, runTool(context.Background(), root, "go", "build", "-ldflags=-s -w", "-o", path, "./cmd/herna")
})

// HernaOptions describes a herna process. It gets --listen and --data of its own, before Flags.
type HernaOptions struct {
	Command string // serve (the default), web or referee
	Flags   []string
	Env     []string
	Files   map[string]string // by name, written into its working directory
	Binary  string            // by default, Binary()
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
	var err error
	if options.Binary == "" {
		if options.Binary, err = Binary(); err != nil {
			return nil, err
		}
	}
	command, addr := cmp.Or(options.Command, "serve"), cmp.Or(options.Addr, FreeAddr())
	h := &Herna{URL: "http://" + addr}
	h.Process, err = launchNew(ctx, "herna-"+command, func(p *Process) error {
		h.DataDir = filepath.Join(p.Dir, "data")
		p.argv = slices.Concat([]string{options.Binary, command, "--listen=" + addr, "--data=" + h.DataDir}, options.Flags)
		p.env = options.Env
		p.ready = func(ctx context.Context) error { return answersOK(ctx, h.URL+cmp.Or(options.ReadyPath, "/readyz")) }
		return WriteFiles(p.Dir, options.Files)
	})
	return h, err
}

// NewHerna starts herna for one test.
func NewHerna(t TB, options HernaOptions) *Herna {
	t.Helper()
	h, err := StartHerna(context.Background(), options)
	Check(t, err)
	adopt(t, h.Process)
	return h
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
