package referee

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

var errNoAnswer = errors.New("no answer")

// tab is a client of the fake server, whose lock guards it.
type tab struct {
	*user
	jid     string
	welcome wire.Welcome

	delay     time.Duration // each way
	pingDelay time.Duration // added to its answers to pings
	silent    bool          // its traffic is dropped
	closed    bool

	ids      int
	answers  map[string]chan answer
	tables   map[int]*wire.Table // kept by events alone
	gaps     int
	messages [][]byte
	lobby    []wire.Lobby
	pulse    wire.Pulse
	pinged   time.Time // when last
}

type answer struct {
	payload []byte
	err     error
}

// do sends a command given as an operation and pairs of field and value.
func (t *tab) do(op string, fields ...any) ([]byte, error) {
	command := map[string]any{"op": op}
	for pair := range slices.Chunk(fields, 2) {
		command[pair[0].(string)] = pair[1]
	}
	return t.send(wire.Encode(command))
}

func (t *tab) send(payload []byte) ([]byte, error) {
	select {
	case a := <-t.w.server.request(t, payload):
		t.w.pass(20 * time.Millisecond) // for the others to hear, and to keep within the rate limit
		return a.payload, a.err
	case <-time.After(10 * time.Second):
		return nil, errNoAnswer
	}
}

func (t *tab) must(op string, fields ...any) []byte {
	t.w.t.Helper()
	payload, err := t.do(op, fields...)
	if err != nil {
		t.w.t.Fatalf("%s: %s %v: %v", t.nick(), op, fields, err)
	}
	return payload
}

func (t *tab) refused(code wire.Code, op string, fields ...any) {
	t.w.t.Helper()
	if _, err := t.do(op, fields...); !errors.Is(err, code) {
		t.w.t.Fatalf("%s: %s %v gave %v, want %s", t.nick(), op, fields, err, code)
	}
}

func settingsFields(s wire.Settings, fields ...any) []any {
	for name, value := range decode[map[string]any](wire.Encode(s)) {
		fields = append(fields, name, value)
	}
	return fields
}

func decode[T any](payload []byte) (value T) {
	if err := json.Unmarshal(payload, &value); err != nil {
		panic(err)
	}
	return value
}

func (t *tab) open(s wire.Settings) int {
	t.w.t.Helper()
	return decode[wire.Table](t.must("open", settingsFields(s)...)).Table
}

func (t *tab) state(table int) wire.Table {
	t.w.t.Helper()
	return decode[wire.Table](t.must("state", "table", table))
}

// act sends an action as rules.Action writes it.
func (t *tab) act(table int, step int64, action string) ([]byte, error) {
	op, value, found := strings.Cut(action, ":")
	switch {
	case !found:
		return t.do("move", "table", table, "step", step, "at", action)
	case op == "choose":
		return t.do(op, "table", table, "step", step, "choice", value)
	case op == "declare":
		count, _ := strconv.Atoi(value)
		return t.do(op, "table", table, "step", step, "count", count)
	}
	return t.do(op, "table", table, "step", step, "at", value)
}

// hear follows a table's events, as a client would.
func (t *tab) hear(payload []byte) {
	head := decode[struct {
		Table int
		Type  string
		Full  bool
	}](payload)
	switch known := t.tables[head.Table]; {
	case head.Type == "left":
		delete(t.tables, head.Table)
	case head.Table == 0 || head.Type != "":
	case head.Full:
		snapshot := decode[wire.Table](payload)
		t.tables[head.Table] = &snapshot
	case known != nil && known.Apply(payload) != nil:
		t.gaps++
	}
}

// view is the table as this tab's events have built it.
func (t *tab) view(table int) wire.Table {
	t.w.server.mu.Lock()
	defer t.w.server.mu.Unlock()
	if t.tables[table] == nil {
		return wire.Table{}
	}
	return *t.tables[table]
}

// notices gives the direct messages of a type.
func (t *tab) notices(kind string) []wire.Notice {
	t.w.server.mu.Lock()
	defer t.w.server.mu.Unlock()
	var found []wire.Notice
	for _, payload := range t.messages {
		if decode[struct{ Type string }](payload).Type == kind {
			found = append(found, decode[wire.Notice](payload))
		}
	}
	return found
}

// heard gives the texts of all lines in notices of a type.
func (t *tab) heard(kind string) string {
	var texts []string
	for _, notice := range t.notices(kind) {
		for _, line := range notice.Lines {
			texts = append(texts, line.Text)
		}
	}
	return strings.Join(texts, "|")
}

// close ends the connection so that the server notices.
func (t *tab) close() {
	t.w.server.detach(t)
	t.w.pass(20 * time.Millisecond)
}
