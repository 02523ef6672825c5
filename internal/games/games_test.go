package games

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/herna-hall/herna/internal/game"
)

func encode(t *testing.T, value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestASpecIsCompletedOrItsFaultNamed(t *testing.T) {
	for command, want := range map[string]string{
		`{"game":"renju"}`:                              `{"game":"renju","opening":"none"}`,
		`{"game":"renju","size":9,"options":null}`:      `{"game":"renju","opening":"none"}`,
		`{"game":"noughts"}`:                            `{"game":"noughts","opening":"none","options":{"size":3}}`,
		`{"game":"noughts","size":4}`:                   `{"game":"noughts","opening":"none","options":{"size":4}}`,
		`{"game":"noughts","options":{ "size" : 4.0 }}`: `{"game":"noughts","opening":"none","options":{"size":4}}`,
		`{}`:                                      "game",
		`{"game":"chess"}`:                        "game",
		`{"game":"pente","opening":"rif"}`:        "opening",
		`{"game":"noughts","size":5}`:             "size",
		`{"game":"noughts","size":{"a":[]}}`:      "size",
		`{"game":"noughts","options":[4]}`:        "options",
		`{"game":"gomoku","options":{"size":15}}`: "options",
	} {
		var asked game.Spec
		if err := json.Unmarshal([]byte(command), &asked); err != nil {
			t.Fatal(err)
		}
		spec, err := Complete(asked, []byte(command))
		got, refused := errors.AsType[game.BadSetting](err)
		if !refused {
			got = game.BadSetting(encode(t, spec))
		}
		if string(got) != want {
			t.Errorf("%s gives %s, want %s", command, got, want)
		}
	}
}

func TestCapturesLeaveTheBoard(t *testing.T) {
	play := replay(t, game.Spec{Game: "pente"})
	for i, move := range []string{"j10", "k10", "a1", "l10", "m10"} {
		if _, err := play.Apply(game.Player(i%2), move); err != nil {
			t.Fatal(err)
		}
	}
	if got := string(encode(t, play.Board())); play.Packed != "bwbwb(-l10 -k10)" || got != `{"a1":"black","j10":"black","m10":"black"}` {
		t.Errorf("the moves did %q, and left %s", play.Packed, got)
	}
}
