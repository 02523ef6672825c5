package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func (v *visit) waitForOutput(p *scratch.Process, text string) {
	v.Helper()
	v.waitUntil("the output has "+text, func() bool { return strings.Contains(p.Output(), text) })
}

func (v *visit) hangUp(p *scratch.Process) {
	v.Helper()
	process, err := os.FindProcess(p.Pid())
	v.must(err)
	v.must(process.Signal(syscall.SIGHUP))
}

// alongside runs another command with a hall's very flags, and returns its output and whether it succeeded.
func (v *visit) alongside(hall *scratch.Process, command string, flags ...string) (string, bool) {
	cmd := exec.CommandContext(v.ctx, hall.Argv[0], slices.Concat([]string{command}, hall.Argv[2:], flags)...)
	cmd.Dir, cmd.Env = hall.Dir, append(os.Environ(), hall.Env...)
	output, err := cmd.CombinedOutput()
	return string(output), err == nil
}

func TestACorrectedPasswordNeedsNoRestart(t *testing.T) {
	t.Parallel()
	xmpp := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
	flags := slices.DeleteFunc(xmpp.AccountFlags(), func(flag string) bool { return strings.HasPrefix(flag, "--xmpp-password") })
	setting := func(password string) map[string]string {
		return map[string]string{"herna.toml": `xmpp-password = "` + password + `"`}
	}
	hall := testenv.NewHerna(t, scratch.HernaOptions{
		ReadyPath: "/healthz", Flags: append(flags, "--config=herna.toml", "--xmpp-rate=-1"), Files: setting("wrong"),
	})
	v := visitHall(t, hall.URL, hallclient.BOSH)
	v.notReadyBecause(hall, "refused the password")
	v.fetch(hall.URL + "/")

	// With the right password, doctor's own login works, and only the hall can tell it that all is not well.
	said, passed := v.alongside(hall.Process, "doctor", "--xmpp-password="+scratch.Password)
	if passed || strings.Count(said, "FAIL  ") != 1 || !strings.Contains(said, "the referee has no link to the XMPP server") {
		t.Errorf("doctor says:\n%s", said)
	}
	v.must(scratch.WriteFiles(hall.Dir, setting(scratch.Password)))
	v.waitForOutput(hall.Process, openLine)

	run(t, xmpp.Dir, xmpp.Argv[0]+"ctl", "--config", xmpp.Argv[2], "register", "referee", "localhost", "changed")
	before := len(hall.Output())
	xmpp.Kill()
	v.must(xmpp.Start(v.ctx))
	v.waitUntil("the old password is refused", func() bool { return strings.Contains(hall.Output()[before:], "refused the password") })
	v.must(scratch.WriteFiles(hall.Dir, setting("changed")))
	// /readyz alone could still be answering from before the outage.
	v.waitUntil("the hall is linked and ready again", func() bool {
		return strings.Contains(hall.Output()[before:], "linked to the XMPP server") && v.isReady(hall)
	})
	v.playAGame()
	if said, passed := v.alongside(hall.Process, "doctor"); !passed || !strings.Contains(said, "says that players can get in") {
		t.Errorf("doctor says:\n%s", said)
	}
}

func TestAHangUpIsLoggedAndEndsNothing(t *testing.T) {
	t.Parallel()
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{"--config=herna.toml"}, Files: map[string]string{"herna.toml": ""}})
	v := visitHall(t, hall.URL, "")
	for _, step := range [][2]string{
		{"", "SIGHUP: the hall goes on"},
		{"max-playing = 2\nsmtp-password = 'new'", `"settings":["max-playing"]`},
		{"max-playing =", "SIGHUP: the settings have a fault"},
	} {
		v.must(os.WriteFile(filepath.Join(hall.Dir, "herna.toml"), []byte(step[0]), 0o600))
		v.hangUp(hall.Process)
		v.waitForOutput(hall.Process, step[1])
	}
	v.playAGame()
}

func TestASecondServeOnTheSameDataSaysSoAndEnds(t *testing.T) {
	t.Parallel()
	hall := testenv.NewHerna(t, scratch.HernaOptions{})
	v := visitHall(t, hall.URL, "")
	g := v.startGame(v.guest(), v.guest(), friendlyGomoku)
	said, succeeded := v.alongside(hall.Process, "serve", "--listen="+scratch.FreeAddr())
	if succeeded || strings.Contains(said, openLine) || !strings.Contains(said, "another herna is running the room main") {
		t.Errorf("the second one says:\n%s", said)
	}
	g.play("h8 a1")
}
