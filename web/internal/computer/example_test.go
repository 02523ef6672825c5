package computer

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// startExample runs the program in docs/bots.md, and gives its output.
func startExample(ctx context.Context, t *testing.T, python, hall, key string) (*exec.Cmd, *bufio.Reader) {
	t.Helper()
	root, err := testenv.Root()
	sitetest.Check(t, err)
	page, err := os.ReadFile(filepath.Join(root, "docs", "bots.md"))
	sitetest.Check(t, err)
	_, program, _ := strings.Cut(string(page), "```python\n")
	program, _, _ = strings.Cut(program, "```")
	bot := exec.CommandContext(ctx, python, "-c", program, hall)
	bot.Env, bot.Stderr = append(os.Environ(), "HERNA_KEY="+key, "no_proxy=127.0.0.1"), t.Output()
	out, err := bot.StdoutPipe()
	sitetest.Check(t, err)
	sitetest.Check(t, bot.Start())
	return bot, bufio.NewReader(out)
}

func TestTheExampleBotPlaysAGame(t *testing.T) {
	python, err := scratch.Program("python3")
	testenv.Check(t, err)
	hall := testenv.NewHerna(t, scratch.HernaOptions{})
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	site := hallclient.NewSite(hall.URL)
	sitetest.Check(t, site.SignUp(ctx, "ann", "a long enough password"))
	created, err := site.HTTP.PostForm(hall.URL+botsPath, url.Values{"nick": {"Golem"}})
	sitetest.Check(t, err)
	defer created.Body.Close()
	page, err := io.ReadAll(created.Body)
	sitetest.Check(t, err)

	bot, out := startExample(ctx, t, python, hall.URL, keyPattern.FindString(string(page)))
	var number int
	_, err = fmt.Fscanf(out, "waiting at table %d\n", &number)
	sitetest.Check(t, err)
	ann, err := hallclient.Connect(ctx, site, hallclient.Options{Follow: true})
	sitetest.Check(t, err)
	defer ann.Close()
	for _, op := range []string{"join", "sit", "start"} {
		sitetest.Check(t, ann.Do(ctx, wire.Command{Op: op, Table: number}, nil))
	}
	// The bot plays beside the last stone, which never lands on this diagonal.
	var table wire.Table
	for _, at := range []string{"a1", "b2", "c3", "d4", "e5"} {
		table, err = ann.WaitTable(ctx, number, func(s wire.Table) bool { return s.Turn == "ann" })
		sitetest.Check(t, err)
		sitetest.Check(t, ann.Move(ctx, table, at))
	}
	if seat := table.Seats[0]; seat.Nick != "Golem" || seat.Kind != "bot" {
		t.Errorf("the bot's seat is %+v", seat)
	}
	winner := map[bool]string{true: "black", false: "white"}[table.Black == "ann"]
	if said, _ := io.ReadAll(out); string(said) != "result: "+winner+"\n" {
		t.Errorf("the bot said %q after %s won", said, winner)
	}
	sitetest.Check(t, bot.Wait())
}
