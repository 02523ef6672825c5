package mailer

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestTheSenderTakesTheHallsNameUnlessItHasItsOwn(t *testing.T) {
	for _, c := range []struct{ from, hall, want string }{
		{"hall@example.org", "", ""},
		{"Herna <hall@example.org>", "", "Herna"},
		{"hall@example.org", "Česká federace", "Česká federace"},
		{"Herna <hall@example.org>", `Klub "5", <Brno>`, `Klub "5", <Brno>`},
		{"Office <hall@example.org>", "Renju Club", "Office"},
	} {
		m := Mailer{from: c.from, relay: &relay{name: "example.org"}, HallName: func() string { return c.hall }}
		message, err := m.compose(Message{ID: "1", To: "ann@example.org"})
		testenv.Check(t, err)
		if from := message.GetFrom()[0]; from.Name != c.want || from.Address != "hall@example.org" {
			t.Errorf("%+v is sent from %v", c, from)
		}
	}
}
