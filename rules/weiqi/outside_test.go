package weiqi_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/herna-hall/herna/rules/internal/rulestest"
	"github.com/herna-hall/herna/rules/weiqi"
)

type labelled struct {
	Size               int
	Rules              weiqi.Rules
	Komi               float64
	Setup, Moves, Dead []string
	Legal              bool
	Why, Result        string
}

func readLabelled(t *testing.T, name string) (cases []labelled) {
	t.Helper()
	text, err := os.ReadFile(rulestest.OutsideData(t, "../..", "reversi-go/"+name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		var c labelled
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s is empty", name)
	}
	t.Logf("%d cases", len(cases))
	return cases
}

func (c labelled) replay(t *testing.T) (*weiqi.Game, int, error) {
	t.Helper()
	settings := weiqi.Settings{Size: c.Size, Rules: c.Rules, Komi: c.Komi, Handicap: len(c.Setup), Black: points(t, c.Setup...)}
	return weiqi.Replay(settings, points(t, c.Moves...))
}

func points(t *testing.T, names ...string) []weiqi.Point {
	t.Helper()
	parsed, err := weiqi.ParsePoints(names, 19)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func refusal(err error) weiqi.Error {
	refused := &weiqi.Error{}
	if err != nil && !errors.As(err, &refused) {
		refused.Code = err.Error()
	}
	return *refused
}

func TestLabelledRulings(t *testing.T) {
	for line, c := range readLabelled(t, "go-legality.jsonl") {
		_, at, err := c.replay(t)
		if c.Legal != (err == nil) || err != nil && (refusal(err).Code != strings.TrimSuffix(c.Why, "-group") || at != len(c.Moves)-1) {
			t.Errorf("line %d: move %d: %v; want %q", line+1, at+1, err, c.Why)
		}
	}
}

func TestRealGamesCountAsRecorded(t *testing.T) {
	for line, c := range readLabelled(t, "go-games.jsonl") {
		g, at, err := c.replay(t)
		if err != nil {
			t.Fatalf("line %d: move %d: %v", line+1, at+1, err)
		}
		count, err := g.Count(points(t, c.Dead...))
		if err != nil || count.String() != c.Result || !g.Stopped() {
			t.Errorf("line %d: %v, %v, with %v in seki; want %s", line+1, count, err, count.Seki, c.Result)
		}
	}
}
