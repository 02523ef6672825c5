package records

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func logged(log string) played.Game {
	g := played.Game{
		Code: "abc", Nicks: [2]string{"ann", "bob"},
		TimeControl: game.TimeControl{Minutes: 5, Increment: 3}, Started: time.Date(2026, 3, 1, 23, 30, 0, 0, time.UTC),
	}
	storetest.SetLog(&g, game.Spec{Game: "gomoku", Opening: "swap2"}, log)
	return g
}

func TestRecordKeepsWhatStandsAfterTakeBacks(t *testing.T) {
	g := logged("h8 h9 pause resume h10 choose:white a1 add-time:120 takeback:2 choose:black away:1 back:1 b2 seat:0 end:resign")
	var file bytes.Buffer
	sitetest.Check(t, Collection{To: &file, Format: "text", Zone: time.FixedZone("east", 3600)}.Add(g))
	read, err := record.Read(&file, record.Options{})
	sitetest.Check(t, err)
	rec := read.Games[0]
	words := []string{rec.Black, rec.White, rec.Date, rec.TimeControl}
	for _, node := range rec.Nodes {
		words = append(words, fmt.Sprint(node.Action, "/", node.Spent))
	}
	got := strings.Join(words, " ")
	if want := "bob ann 2026-03-02 300+3 h8/1s h9/2s h10/5s choose:black/10s b2/13s"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADamagedLogIsReported(t *testing.T) {
	for _, log := range []string{"h8 h8", "h8 takeback:2", "h8 takeback:-1", "h8 shrug"} {
		if _, _, err := Of(logged(log), time.UTC, ""); err == nil || !strings.HasPrefix(err.Error(), "game abc: line 2 ") {
			t.Errorf("%s gives %v", log, err)
		}
	}
}
