package wire

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/herna-hall/herna/internal/game"
)

func snapshots() *rapid.Generator[Table] {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"h8", "i9", "pass"}), 0, 3)
	nick := rapid.SampledFrom([]string{"", "ann", `<"b&b">`})
	return rapid.Custom(func(t *rapid.T) Table {
		table := Table{
			Table: 1, Full: true, Status: rapid.SampledFrom([]string{Waiting, Playing, Over}).Draw(t, "status"),
			Moves: words.Draw(t, "moves"), Turn: nick.Draw(t, "turn"),
			Settings: Settings{Private: rapid.Bool().Draw(t, "private")},
			View:     game.View{Offers: words.Draw(t, "offers"), Declared: rapid.IntRange(0, 1).Draw(t, "declared")},
			Stones:   rapid.SampledFrom([]string{"", "b", "bw(-h8)", "bw(-h8).", "w"}).Draw(t, "stones"),
		}
		if rapid.Bool().Draw(t, "seated") {
			table.Seats[1] = &Seat{Player: Player{Nick: nick.Draw(t, "nick")}, Ready: rapid.Bool().Draw(t, "ready")}
			table.Clocks = []int64{rapid.Int64Range(0, 1).Draw(t, "clock"), 5}
			table.Prompt = &game.Prompt{Op: "move", Barred: words.Draw(t, "barred")}
		}
		return table
	})
}

func TestAnEventTurnsOneSnapshotIntoTheNext(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := snapshots().Draw(t, "before"), snapshots().Draw(t, "after")
		before.Seq, after.Seq, after.Step = 4, rapid.Int64Range(5, 7).Draw(t, "seq"), 1
		event, client := Diff(&before, &after), before
		for range 2 { // hearing it again changes nothing
			if err := client.Apply(event); err != nil {
				t.Fatal(err)
			}
			if got, want := Encode(client), Encode(after); !bytes.Equal(got, want) {
				t.Fatalf("%s gave\n%s\nnot\n%s", event, got, want)
			}
		}
		behind := Table{Seq: 3}
		if err := behind.Apply(event); !errors.Is(err, ErrGap) {
			t.Fatalf("a missed event gave %v", err)
		}
	})
}

func TestRunningClocksAloneAreNoEvent(t *testing.T) {
	before := Table{Seq: 1, Status: Playing, Clocks: []int64{900, 900}}
	after := Table{Seq: 2, Status: Playing, Clocks: []int64{800, 900}}
	if event := Diff(&before, &after); event != nil {
		t.Errorf("got %s", event)
	}
}

func FuzzDecodeCommand(f *testing.F) {
	for _, seed := range []string{
		`{"op":"move","table":1,"step":0,"at":"h8"}`, `{"op":"open","game":"renju","minutes":5,"rated":true}`,
		`{"op":"prefs","prefs":{"look":"paper","last":{"game":"pente"}}}`, `{"op":"say","text":"\ud800<"}`, `{not json`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		command, err := DecodeCommand(payload)
		if err != nil {
			if !errors.Is(err, BadRequest) {
				t.Fatalf("refused with %v", err)
			}
			return
		}
		encoded := Encode(command)
		if again, err := DecodeCommand(encoded); len(encoded) <= MaxCommandBytes && (err != nil || !reflect.DeepEqual(again, command)) {
			t.Fatalf("%s read back as %+v, %v", encoded, again, err)
		}
	})
}
