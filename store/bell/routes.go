package bell

import (
	"context"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Channel is a way for notices to leave the hall.
type Channel string

// The channels.
const (
	Mail   Channel = "mail"
	Push   Channel = "push"
	Jabber Channel = "jabber"
)

// Route is one place that a member's notices go to.
type Route struct {
	ID      int64
	Account int64
	Channel Channel
	Handle  string // for Mail, the secret of the link that unsubscribes
	Address string // an e-mail address or a push endpoint; the Jabber gateway keeps its own

	PublicKey, AuthSecret string // what a browser's pushes are encrypted with
}

const routeColumns = `r.id, r.account_id, r.channel, r.handle, r.address, r.public_key, r.auth_secret`

func routeFields(r *Route) []any {
	return []any{&r.ID, &r.Account, &r.Channel, &r.Handle, &r.Address, &r.PublicKey, &r.AuthSecret}
}

// routeStands holds for a route r of an account a while its address is still the account's,
// or its browser is still logged in.
const routeStands = `a.deleted_at = 0 AND (r.channel <> 'mail' OR r.address = a.email)
	AND (r.channel <> 'push' OR EXISTS (SELECT 1 FROM sessions e WHERE e.id = r.session_id AND e.account_id = r.account_id))`

// Routes returns a member's routes.
func Routes(ctx context.Context, s *store.Store, account int64) ([]Route, error) {
	return query.All(ctx, s.Reader, routeFields, `SELECT `+routeColumns+` FROM bell_routes r JOIN accounts a ON a.id = r.account_id
		WHERE r.account_id = ? AND `+routeStands+` ORDER BY r.id`, account)
}

// OpenJabber has a member's notices queued for the Jabber gateway from now on.
func OpenJabber(ctx context.Context, tx *store.Tx, account int64) error {
	return tx.Exec(ctx, `INSERT INTO bell_routes (account_id, channel, handle) VALUES (?, ?, ?)`+tx.SQL.Upsert("handle"),
		account, Jabber, "jabber:"+strconv.FormatInt(account, 10))
}

// CloseJabber undoes OpenJabber.
func CloseJabber(ctx context.Context, tx *store.Tx, account int64) error {
	return closeRoutes(ctx, tx, `account_id = ? AND channel = ?`, account, Jabber)
}

// closeRoutes removes the routes that match, with what was queued for them.
func closeRoutes(ctx context.Context, tx *store.Tx, where string, args ...any) error {
	routes, err := query.Values[int64](ctx, tx, `SELECT id FROM bell_routes WHERE `+where, args...)
	if err != nil {
		return err
	}
	return query.InChunks(routes, func(list string, ids []any) error {
		if err := tx.Exec(ctx, `DELETE FROM bell_routes WHERE id IN `+list, ids...); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM bell_queue WHERE route_id IN `+list, ids...)
	})
}

// Muted returns the groups that a member does not want by a channel.
func Muted(ctx context.Context, s *store.Store, account int64, channel Channel) ([]string, error) {
	return muted(ctx, s.Reader, account, channel)
}

func muted(ctx context.Context, q query.Querier, account int64, channel Channel) ([]string, error) {
	return query.Values[string](ctx, q, `SELECT kind_group FROM bell_mutes WHERE account_id = ? AND channel = ?`, account, channel)
}

// Choose keeps which groups a member wants by a channel. At first they want all.
func Choose(ctx context.Context, s *store.Store, account int64, channel Channel, wanted []string) error {
	var rows [][]any
	for _, group := range Groups {
		if !slices.Contains(wanted, group) {
			rows = append(rows, []any{account, channel, group})
		}
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `DELETE FROM bell_mutes WHERE account_id = ? AND channel = ?`, account, channel); err != nil {
			return err
		}
		return tx.InsertRows(ctx, "bell_mutes (account_id, channel, kind_group)", rows, tx.SQL.Upsert("account_id, channel, kind_group"))
	})
}
