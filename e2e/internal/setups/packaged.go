package setups

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// Packaged is not in All: it is the .deb's program, serving HTTPS with Pebble as its authority.
const Packaged = "packaged"

var adminLink = regexp.MustCompile(`(https://\S+)/setup/\w+`)

func startPackaged(ctx context.Context, flags []string) (_ *Hall, err error) {
	h := &Hall{}
	defer func() {
		if err != nil {
			h.Close()
		}
	}()
	binary, err := h.unpackDeb(ctx)
	if err != nil {
		return nil, err
	}
	pebble, err := scratch.StartPebble(ctx, 90*24*time.Hour)
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, pebble.Close)
	p, err := pebble.StartHerna(ctx, binary, pebble.TLSAddr, pebble.HTTPAddr, flags...)
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, p.Close)
	p.Ready = func(context.Context) error {
		link := adminLink.FindStringSubmatch(p.Output())
		if link == nil {
			return errors.New("it has printed no link for the first admin")
		}
		h.Herna, h.AdminLink = &scratch.Herna{Process: p, URL: link[1], DataDir: filepath.Join(p.Dir, "herna-data")}, link[0]
		return nil
	}
	return h, p.WaitReady(ctx)
}

// unpackDeb builds the checkout's package, and returns the program in it.
func (h *Hall) unpackDeb(ctx context.Context) (string, error) {
	root, err := testenv.Root()
	if err != nil {
		return "", err
	}
	dir, err := scratch.Folder("package")
	if err != nil {
		return "", err
	}
	h.closers = append(h.closers, func() { _ = os.RemoveAll(dir) })
	const unpack = `"$1/deploy/dist.sh" . linux/$2 && dpkg-deb --extract ./*.deb root`
	return filepath.Join(dir, "root/usr/bin/herna"), scratch.RunTool(ctx, dir, "sh", "-c", unpack, "sh", root, runtime.GOARCH)
}
