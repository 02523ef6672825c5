// Package bell is the one queue of what members are told. A notice shows under the member's bell,
// and goes by each of their routes: a confirmed e-mail address, a browser's push service, or Jabber.
package bell

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/store/internal/col"
)

// Notice is one thing that a member is told.
type Notice struct {
	Account int64
	Kind    string // worded by the message "notice.KIND"; up to its first dot it names a group
	Key     string // a newer notice with the same account and key replaces this one
	From    int64  // whose nickname fills {nick}; Args hold none, or a deletion would miss it
	Link    string // a path on the site
	Args    Args
	Expires time.Time // then it is neither shown nor sent; after Life if zero
	Urgent  bool      // e-mail does not wait for its batch; not read back

	// Filled in by reads.
	ID       int64
	FromNick string
	Created  time.Time
	Read     bool
}

// Life is how long a notice is kept at most.
const Life = 60 * 24 * time.Hour

// Args fill the placeholders of a notice's text. The one called count picks the plural form,
// game is a game's code, and those whose names end in _at come from Time.
type Args map[string]string

// Time returns a time as an argument.
func Time(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }

// GroupHall holds what the hall's staff and the hall itself have to say, and kinds of no other group.
const GroupHall = "hall"

// Groups are what a member switches on and off for a channel.
var Groups = []string{KindTurn, KindHurry, "game", "challenge", "letter", "event", GroupHall}

// Group returns the notice's group.
func (n Notice) Group() string {
	if group, _, _ := strings.Cut(n.Kind, "."); slices.Contains(Groups, group) {
		return group
	}
	return GroupHall
}

// Language is what wording needs of a locale.
type Language interface {
	T(key string, pairs ...any) string
	NameOf(kind, code string) string
	DateTime(t time.Time) string
}

// Text words the notice as plain text, with times in a zone.
func (n Notice) Text(language Language, zone *time.Location) string {
	pairs := []any{"nick", n.FromNick}
	for name, value := range n.Args {
		if ms, err := strconv.ParseInt(value, 10, 64); err == nil && strings.HasSuffix(name, "_at") {
			at := time.UnixMilli(ms).In(zone)
			value = language.DateTime(at) + at.Format(" MST")
		} else if name == "game" {
			value = language.NameOf("game", value)
		}
		pairs = append(pairs, name, value)
	}
	return strings.TrimSpace(language.T("notice."+n.Kind, pairs...))
}

// noticeColumns go with noticeFields, for noticeTables.
const (
	noticeColumns = `n.id, n.account_id, n.kind, n.topic, n.from_id, COALESCE(f.nick, ''), n.link, n.args, n.created_at, n.read_at > 0, n.expires_at`
	noticeTables  = `bell_notices n LEFT JOIN accounts f ON f.id = n.from_id`
)

func noticeFields(n *Notice) []any {
	args := col.Text(func(text string) error { return json.Unmarshal([]byte(text), &n.Args) })
	return []any{&n.ID, &n.Account, &n.Kind, &n.Key, &n.From, &n.FromNick, &n.Link, args, col.AsTime(&n.Created), &n.Read, col.AsTime(&n.Expires)}
}
