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
	"syscall"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// botsOwner gives a real hall, and a member there with the key of her bot Golem.
func botsOwner(t *testing.T) (ctx context.Context, site *hallclient.Site, key string) {
	_, err := scratch.Program("python3")
	testenv.Check(t, err)
	hall := testenv.NewHerna(t, scratch.HernaOptions{})
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	site = hallclient.NewSite(hall.URL)
	sitetest.Check(t, site.SignUp(ctx, "ann", "a long enough password"))
	created, err := site.HTTP.PostForm(hall.URL+botsPath, url.Values{"nick": {"Golem"}})
	sitetest.Check(t, err)
	defer created.Body.Close()
	page, err := io.ReadAll(created.Body)
	sitetest.Check(t, err)
	return ctx, site, keyPattern.FindString(string(page))
}

// winOnTheDiagonal beats a bot that plays beside the last stone, which never lands there.
func winOnTheDiagonal(ctx context.Context, t *testing.T, ann *hallclient.Client, number int) (table wire.Table) {
	var err error
	for _, at := range []string{"a1", "b2", "c3", "d4", "e5"} {
		table, err = ann.WaitTable(ctx, number, func(s wire.Table) bool { return s.Turn == "ann" })
		sitetest.Check(t, err)
		sitetest.Check(t, ann.Move(ctx, table, at))
	}
	return table
}

func TestTheManualsExampleTakesAChallenge(t *testing.T) {
	ctx, site, key := botsOwner(t)
	page, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "bots.md"))
	sitetest.Check(t, err)
	block := func(language string) string {
		_, text, _ := strings.Cut(string(page), "```"+language+"\n")
		text, _, _ = strings.Cut(text, "```")
		return text
	}
	binary, err := testenv.Binary()
	sitetest.Check(t, err)
	here := strings.NewReplacer("herna_…", key, "http://127.0.0.1:8080", site.URL, " herna ", " exec '"+binary+"' ")
	bot := exec.CommandContext(ctx, "sh", "-c", here.Replace(block("sh")))
	bot.Dir = t.TempDir()
	sitetest.Check(t, os.WriteFile(filepath.Join(bot.Dir, "engine.py"), []byte(block("python")), 0o600))
	log, err := bot.StderrPipe()
	sitetest.Check(t, err)
	sitetest.Check(t, bot.Start())
	if said, _ := bufio.NewReader(log).ReadString('\n'); !strings.Contains(said, "waiting for challenges") {
		t.Fatalf("the bot said %s", said)
	}

	ann, err := hallclient.Connect(ctx, site, hallclient.Options{Follow: true})
	sitetest.Check(t, err)
	defer ann.Close()
	sitetest.Check(t, ann.Do(ctx, map[string]any{"op": "challenge", "nick": "golem", "game": "gomoku", "minutes": 10}, nil))
	winOnTheDiagonal(ctx, t, ann, 1)
	if table, _ := ann.Table(1); table.End != "five" {
		t.Errorf("the game is %+v", table)
	}
	sitetest.Check(t, bot.Process.Signal(syscall.SIGTERM))
	sitetest.Check(t, bot.Wait())
}

func TestABotMaySpeakTheProtocolItself(t *testing.T) {
	ctx, site, key := botsOwner(t)
	bot := exec.CommandContext(ctx, "python3", filepath.Join("testdata", "bosh_bot.py"), site.URL)
	bot.Env, bot.Stderr = append(os.Environ(), "HERNA_KEY="+key, "no_proxy=127.0.0.1"), t.Output()
	output, err := bot.StdoutPipe()
	sitetest.Check(t, err)
	sitetest.Check(t, bot.Start())
	out := bufio.NewReader(output)
	var number int
	_, err = fmt.Fscanf(out, "waiting at table %d\n", &number)
	sitetest.Check(t, err)
	ann, err := hallclient.Connect(ctx, site, hallclient.Options{Follow: true})
	sitetest.Check(t, err)
	defer ann.Close()
	for _, op := range []string{"join", "sit", "start"} {
		sitetest.Check(t, ann.Do(ctx, wire.Command{Op: op, Table: number}, nil))
	}
	table := winOnTheDiagonal(ctx, t, ann, number)
	if seat := table.Seats[0]; seat.Nick != "Golem" || seat.Kind != "bot" {
		t.Errorf("the bot's seat is %+v", seat)
	}
	winner := map[bool]string{true: "black", false: "white"}[table.Black == "ann"]
	if said, _ := io.ReadAll(out); string(said) != "result: "+winner+"\n" {
		t.Errorf("the bot said %q after %s won", said, winner)
	}
	sitetest.Check(t, bot.Wait())
}
