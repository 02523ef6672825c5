package chaos

import (
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
)

// torment ends the processes by turns and starts them again, each time while games are being played.
func torment(t *testing.T, c *crowd, kills int, victims ...*scratch.Process) {
	t.Helper()
	stops := 0
	for round := 0; round-stops < kills; round++ {
		c.awaitPlay(t, 0.5)
		victim := victims[round%len(victims)]
		if round%9 == 1 && len(victims) == 1 || round%9 == 8 {
			stops++
			must(t, victim.Stop())
		} else {
			victim.Kill()
		}
		must(t, victim.Start(t.Context()))
	}
	t.Logf("%d kills and %d clean stops under %d games", kills, stops, c.pairs)
}

func TestKillingTheHallOnSQLiteLosesNothing(t *testing.T) {
	hall := testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{localFlags}})
	c := gather(t, hall.URL, sized(4, 200))
	torment(t, c, sized(3, 100), hall.Process)
	c.audit(t, store.Config{Dir: hall.DataDir})
}

func outsideFlags(xmpp *scratch.XMPPServer, dsn string) []string {
	return slices.Concat(xmpp.AccountFlags(), []string{xmpp.WebSocketFlag(), "--xmpp-rate=-1", "--db=" + dsn, localFlags})
}

func TestKillingAnyPartOnMySQLAndProsodyLosesNothing(t *testing.T) {
	xmpp := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
	database := testenv.NewDatabaseServer(t, scratch.MySQL)
	dsn, err := database.Fresh(t.Context())
	must(t, err)
	referee := testenv.NewHerna(t, scratch.HernaOptions{Command: "referee", Flags: outsideFlags(xmpp, dsn)})
	web := testenv.NewHerna(t, scratch.HernaOptions{Command: "web", Flags: outsideFlags(xmpp, dsn)})
	c := gather(t, web.URL, sized(4, 200))
	torment(t, c, sized(4, 100), referee.Process, database.Process, web.Process, xmpp.Process)
	c.audit(t, store.Config{DSN: dsn})
}

func TestAStandbyTakesOverFromAFrozenRefereeWhichThenWritesNothing(t *testing.T) {
	xmpp := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody})
	dsn := testenv.NewDatabase(t, scratch.MySQL)
	options := scratch.HernaOptions{Command: "referee", Flags: outsideFlags(xmpp, dsn)}
	first, standby := testenv.NewHerna(t, options), testenv.NewHerna(t, options)
	web := testenv.NewHerna(t, scratch.HernaOptions{Command: "web", Flags: outsideFlags(xmpp, dsn)})
	c := gather(t, web.URL, sized(4, 200))
	site := hallclient.NewSite(web.URL)
	takeOver := func(what string, fail func()) {
		c.awaitPlay(t, 1)
		before, err := site.Ticket(t.Context(), "")
		must(t, err)
		fail()
		failed := time.Now()
		await(t, "another referee has the room", func() bool {
			time.Sleep(100 * time.Millisecond)
			ticket, err := site.Ticket(t.Context(), "")
			return err == nil && ticket.Referee != before.Referee
		})
		took := time.Since(failed)
		c.awaitPlay(t, 1)
		t.Logf("%s: the standby had the room after %.1f s, and every game went on after %.1f s", what, took.Seconds(), time.Since(failed).Seconds())
	}
	// The frozen one wakes with moves waiting in its socket, and must accept none.
	takeOver("frozen", func() { must(t, first.Freeze()) })
	must(t, first.Thaw())
	if *full {
		takeOver("killed", standby.Kill)
	}
	c.audit(t, store.Config{DSN: dsn})
}
