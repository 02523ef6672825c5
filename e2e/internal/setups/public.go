package setups

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// Public is not in All: it is docs/public-server.md, followed as written against
// Prosody with Debian's rate limit, and BOSH alone on another origin.
const Public = "public"

var fenced = regexp.MustCompile("(?s)```(?:toml|sh)\n(.*?)```")

// followGuide does the guide's steps up to its last command, whose flags it returns.
func (h *Hall) followGuide(ctx context.Context, addr string) ([]string, error) {
	root, err := testenv.Root()
	if err != nil {
		return nil, err
	}
	guide, err := os.ReadFile(filepath.Join(root, "docs", "public-server.md"))
	if err != nil {
		return nil, err
	}
	_, steps, _ := strings.Cut(string(guide), "\n## Steps\n")
	blocks := fenced.FindAllStringSubmatch(steps, -1)
	if len(blocks) < 3 || !strings.Contains(blocks[2][1], "herna serve") {
		return nil, errors.New("the guide should have a configuration, a check and herna serve, in that order")
	}
	xmpp, err := scratch.StartXMPP(ctx, scratch.XMPPOptions{Kind: scratch.Prosody, DebianLimits: true, Edits: []string{`, "websocket"`, ""}})
	if err != nil {
		return nil, err
	}
	h.closers = append(h.closers, xmpp.Close)

	ownNames := strings.NewReplacer(
		"https://hall.example.net", "http://"+addr, "https://example.org/http-bind", xmpp.BOSHURL(),
		"xmpp.example.org:5222", xmpp.ClientAddr, "authority.pem", xmpp.CAFile, "#xmpp-", "xmpp-", "example.org", "localhost")
	h.files = map[string]string{"herna.toml": ownNames.Replace(blocks[0][1]), "xmpp-password": scratch.Password + "\n"}
	if err := scratch.WriteFiles(xmpp.Dir, h.files); err != nil {
		return nil, err
	}
	binary, err := testenv.Binary()
	if err != nil {
		return nil, err
	}
	check := exec.CommandContext(ctx, binary, append(strings.Fields(blocks[1][1])[1:], "--listen="+addr)...)
	check.Dir = xmpp.Dir
	if report, err := check.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.TrimSpace(blocks[1][1]), err, report)
	}
	return strings.Fields(blocks[2][1])[2:], nil
}
