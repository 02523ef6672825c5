package xmppd

import (
	"testing"

	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

func TestAMoveIsReadWithoutAllocating(t *testing.T) {
	const referee = "referee@referee.herna/r"
	e, err := xmlstream.Parse([]byte("<iq type='set' id='move-7' to='" + referee + "'><hall xmlns='urn:herna:1'>{}</hall></iq>"))
	if err != nil {
		t.Fatal(err)
	}
	var st stanza
	allocations := testing.AllocsPerRun(100, func() { st, _ = readStanza(e, "ann@herna/r", referee) })
	if allocations > 0 || st.to != referee || string(st.id) != "move-7" || st.typ != typeSet {
		t.Errorf("%v allocations for %+v", allocations, st)
	}
}
