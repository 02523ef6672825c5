// Package challenges keeps the games that people ask for: challenges to one
// member, and seeks, which are challenges to nobody in particular.
package challenges

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// How long a challenge or a seek stands.
const (
	LiveLife   = 24 * time.Hour
	ByDaysLife = 14 * 24 * time.Hour
)

// What the referees are told.
const (
	NoticeChallenges = "challenges" // Subject is an account whose challenges have changed
	NoticeSeeks      = "seeks"      // the seeks by days have changed
)

// Why a challenge cannot be made or taken.
var (
	ErrGone         = errors.New("the challenge was taken or withdrawn, has expired, or is for somebody else")
	ErrOwn          = errors.New("nobody plays themselves")
	ErrBlocked      = errors.New("one of the two blocks the other")
	ErrMembersOnly  = errors.New("this needs a member's account")
	ErrLive         = errors.New("a live game begins in a room")
	ErrNotAccepted  = errors.New("the member takes no challenge from this sender")
	ErrTooManyGames = errors.New("one of the two has as many games by days as they may")
	ErrTooMany      = errors.New("the account has made too many challenges")
)

// State is what has become of a challenge. One that has expired is still Open.
type State string

// The states.
const (
	Open      State = "open"
	Taken     State = "taken"
	Declined  State = "declined"
	Withdrawn State = "withdrawn"
)

// Challenge is a game on offer.
type Challenge struct {
	Code     string // a game by days keeps it
	From, To int64  // To is 0 for a seek, until it is taken
	Room     string // where it was made
	game.Spec
	game.TimeControl
	Rated, Private, NoTakebacks, ShowFouls bool
	Class                                  rating.Class // where it would be rated

	// Filled in by reads.
	FromNick, ToNick string
	Rating           int  // From's; 0 until earned
	Accepted         bool // From has accepted To's live challenge, and waits for To in Room
	State            State
	Reason           string // why a bot has declined
	Changed, Expires time.Time
}

// NewCode is too long to guess, as a friendly game is reached by its code alone.
func NewCode() string { return strings.ToLower(rand.Text()[:12]) }

// Live tells a game with a clock from one by days.
func (c Challenge) Live() bool { return !c.ByDays() }

// Stands tells whether the challenge may still be taken.
func (c Challenge) Stands(now time.Time) bool { return c.State == Open && now.Before(c.Expires) }

func (c Challenge) life() time.Duration {
	if c.Live() {
		return LiveLife
	}
	return ByDaysLife
}

const selectChallenges = `SELECT c.code, c.from_id, c.to_id, c.room, c.variant, c.opening, c.options, c.minutes, c.increment_s, c.periods, c.period_s, c.days,
	c.rated, c.private, c.no_takebacks, c.show_fouls, c.family, c.ladder, c.accepted, c.state, c.reason, c.changed_at, c.expires_at,
	a.nick, COALESCE((SELECT nick FROM accounts WHERE id = c.to_id), ''),
	COALESCE((SELECT rating FROM ratings WHERE account_id = c.from_id AND ladder = c.main_ladder AND ladder_month = '' AND won + drawn + lost + imported > 0), 0)
	FROM challenges c JOIN accounts a ON a.id = c.from_id`

func fields(c *Challenge) []any {
	return []any{
		&c.Code, &c.From, &c.To, &c.Room, &c.Game, &c.Opening, &c.Options, &c.Minutes, &c.Increment, &c.Periods, &c.Period, &c.Days,
		&c.Rated, &c.Private, &c.NoTakebacks, &c.ShowFouls, &c.Class.Family, &c.Class.Ladder, &c.Accepted, &c.State, &c.Reason, col.AsTime(&c.Changed), col.AsTime(&c.Expires),
		&c.FromNick, &c.ToNick, &c.Rating,
	}
}

func insert(ctx context.Context, tx *store.Tx, c Challenge) error {
	now := tx.Store.Now()
	values := []any{
		c.Code, c.From, c.To, c.Room, c.Game, c.Opening, c.Options, c.Minutes, c.Increment, c.Periods, c.Period, c.Days,
		c.Rated, c.Private, c.NoTakebacks, c.ShowFouls, c.Class.Family, c.Class.Ladder, c.Class.Main(false),
		false, Open, col.Millis(now), col.Millis(now.Add(c.life())),
	}
	return tx.Exec(ctx, `INSERT INTO challenges (code, from_id, to_id, room, variant, opening, options, minutes, increment_s, periods, period_s, days,
		rated, private, no_takebacks, show_fouls, family, ladder, main_ladder, accepted, state, changed_at, expires_at) VALUES `+query.Placeholders(len(values)), values...)
}

// Find returns a challenge in any state, or ErrNotFound.
func Find(ctx context.Context, s *store.Store, code string) (Challenge, error) {
	return find(ctx, s.HallReader, code)
}

func find(ctx context.Context, q query.Querier, code string) (Challenge, error) {
	return query.One(ctx, q, fields, selectChallenges+` WHERE c.code = ?`, col.Clip(code, 32))
}

// lock returns a challenge that nobody else can change before the commit, or ErrGone.
func lock(ctx context.Context, tx *store.Tx, code string) (Challenge, error) {
	_, err := query.Value[int64](ctx, tx, `SELECT id FROM challenges WHERE code = ?`+tx.SQL.ForUpdate, col.Clip(code, 32))
	if errors.Is(err, store.ErrNotFound) {
		return Challenge{}, ErrGone
	}
	if err != nil {
		return Challenge{}, err
	}
	return find(ctx, tx, code)
}

// announce has the referees tell those whom a change concerns.
func announce(tx *store.Tx, c Challenge) {
	tx.Notify(NoticeChallenges, c.From)
	if c.To == 0 {
		tx.Notify(NoticeSeeks, 0)
	} else {
		tx.Notify(NoticeChallenges, c.To)
	}
}

// Forget removes the challenges from and to a deleted account.
func Forget(ctx context.Context, tx *store.Tx, account int64) error {
	theirs, err := query.All(ctx, tx, fields, selectChallenges+` WHERE c.from_id = ? OR c.to_id = ?`, account, account)
	if err != nil {
		return err
	}
	for _, c := range theirs {
		announce(tx, c)
	}
	return tx.Exec(ctx, `DELETE FROM challenges WHERE from_id = ? OR to_id = ?`, account, account)
}

// Purge removes challenges that have expired, and those that were closed a day ago.
func Purge(ctx context.Context, s *store.Store, now time.Time) error {
	return s.Purge(ctx, "challenges", "id", `expires_at < ?`, col.Millis(now))
}
