package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// adminCommand works on the database, so it needs no running hall; one that runs hears within seconds.
type adminCommand struct {
	databaseFlags
	Appoint   appointCommand   `cmd:"" help:"Give a member a role."`
	Dismiss   dismissCommand   `cmd:"" help:"Take a member's role away."`
	Staff     staffCommand     `cmd:"" help:"List the members who have a role."`
	Ban       banCommand       `cmd:"" help:"Log an account out and keep it out."`
	Unban     unbanCommand     `cmd:"" help:"Lift a ban."`
	Mute      muteCommand      `cmd:"" help:"Keep an account from writing to others."`
	Unmute    unmuteCommand    `cmd:"" help:"Lift a mute."`
	Annul     annulCommand     `cmd:"" help:"Annul a finished game and return its points."`
	Reinstate reinstateCommand `cmd:"" help:"Undo annulling a game."`
	ResetLink resetLinkCommand `cmd:"" help:"Print a one-time link that sets a member's password."`

	Disqualify disqualifyCommand `cmd:"" help:"Ban a cheat, refund their opponents and correct the standings."`
	Release    releaseCommand    `cmd:"" help:"Rate two players' games that were held as farming."`
}

// do runs an action on an existing hall, and prints what it says.
func (c *adminCommand) do(ctx context.Context, action func(*store.Store) (string, error)) error {
	db, err := c.openExisting(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	said, err := action(db)
	if err == nil {
		fmt.Println(said)
	}
	return err
}

type nickArgument struct {
	Nick string `arg:"" help:"The account's nickname."`
}

func (n nickArgument) do(ctx context.Context, admin *adminCommand, action func(*store.Store, users.Account) (string, error)) error {
	return admin.do(ctx, func(db *store.Store) (string, error) {
		account, err := users.ByNick(ctx, db, n.Nick)
		if errors.Is(err, store.ErrNotFound) || !account.Deleted.IsZero() {
			return "", fmt.Errorf("nobody is called %q; check the spelling, or sign up on the site first", n.Nick)
		}
		if err != nil {
			return "", err
		}
		return action(db, account)
	})
}

type appointCommand struct {
	nickArgument
	Role users.Role `arg:"" optional:"" default:"admin" enum:"admin,moderator,arbiter" help:"One of ${enum} (${default})."`
}

func (c *appointCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		return fmt.Sprintf("%s now has the role %s.", account.Nick, c.Role), moderation.Appoint(ctx, db, 0, account.ID, c.Role)
	})
}

type dismissCommand struct{ nickArgument }

func (c *dismissCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		return account.Nick + " has no role.", moderation.Appoint(ctx, db, 0, account.ID, "")
	})
}

type staffCommand struct{}

func (*staffCommand) Run(ctx context.Context, admin *adminCommand) error {
	return admin.do(ctx, func(db *store.Store) (string, error) {
		staff, err := moderation.Staff(ctx, db)
		if len(staff) == 0 {
			return "Nobody has a role. Make the first admin with: herna admin appoint NICK", err
		}
		var lines []string
		for _, account := range staff {
			lines = append(lines, fmt.Sprintf("%-10s %s", account.Role, account.Nick))
		}
		return strings.Join(lines, "\n"), err
	})
}

type resetLinkCommand struct {
	nickArgument
	siteFlags
}

// siteFlags say where a printed link leads.
type siteFlags struct {
	PublicURL string `name:"public-url" env:"HERNA_PUBLIC_URL" help:"The hall's address; that of --domain if empty, or else http://127.0.0.1:8080."`
	Domain    string `env:"HERNA_DOMAIN" help:"The name at which the hall serves HTTPS."`
}

func (c siteFlags) site() string {
	if c.PublicURL == "" && c.Domain != "" {
		return "https://" + c.Domain
	}
	return strings.TrimRight(cmp.Or(c.PublicURL, "http://127.0.0.1:8080"), "/")
}

func (c *resetLinkCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		secret, err := moderation.GrantResetLink(ctx, db, 0, account.ID)
		return c.site() + "/reset/" + secret, err
	})
}

type reasonFlag struct {
	Reason string `help:"For the audit log."`
}

type sanctionFlags struct {
	nickArgument
	reasonFlag
	For *time.Duration `placeholder:"DURATION" help:"How long, such as 90m or 168h; for good if left out."`
}

type sanctioner func(context.Context, *store.Store, moderation.Sanction) error

func (f sanctionFlags) impose(ctx context.Context, admin *adminCommand, apply sanctioner, state string) error {
	until, term := users.Forever, "for good"
	if f.For != nil {
		if *f.For <= 0 {
			return errors.New("--for must be positive, such as 24h")
		}
		until, term = time.Now().Add(*f.For), "for "+f.For.String()
	}
	return f.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		return fmt.Sprintf("%s is %s %s.", account.Nick, state, term), apply(ctx, db, moderation.Sanction{Account: account.ID, Until: until, Reason: f.Reason})
	})
}

type pardonFlags struct {
	nickArgument
	reasonFlag
}

func (f pardonFlags) lift(ctx context.Context, admin *adminCommand, apply sanctioner, state string) error {
	return f.do(ctx, admin, func(db *store.Store, account users.Account) (string, error) {
		return fmt.Sprintf("%s is not %s.", account.Nick, state), apply(ctx, db, moderation.Sanction{Account: account.ID, Reason: f.Reason})
	})
}

type gameFlags struct {
	Code string `arg:"" help:"The game's code, or the address of its page."`
	reasonFlag
}

func (f gameFlags) setAnnulled(ctx context.Context, admin *adminCommand, annulled bool, said string) error {
	code := games.PastedCode(f.Code)
	return admin.do(ctx, func(db *store.Store) (string, error) {
		err := played.SetAnnulled(ctx, db, 0, code, annulled, f.Reason)
		if errors.Is(err, store.ErrNotFound) {
			err = fmt.Errorf("no finished game has the code %q; it is the last part of the address of the game's page", code)
		}
		return "Game " + code + " " + said, err
	})
}

type (
	banCommand       struct{ sanctionFlags }
	muteCommand      struct{ sanctionFlags }
	unbanCommand     struct{ pardonFlags }
	unmuteCommand    struct{ pardonFlags }
	annulCommand     struct{ gameFlags }
	reinstateCommand struct{ gameFlags }
)

func (c *banCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.impose(ctx, admin, moderation.Ban, "banned")
}

func (c *muteCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.impose(ctx, admin, moderation.Mute, "muted")
}

func (c *unbanCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.lift(ctx, admin, moderation.Ban, "banned")
}

func (c *unmuteCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.lift(ctx, admin, moderation.Mute, "muted")
}

func (c *annulCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.setAnnulled(ctx, admin, true, "is annulled, and its points are returned.")
}

func (c *reinstateCommand) Run(ctx context.Context, admin *adminCommand) error {
	return c.setAnnulled(ctx, admin, false, "counts.")
}
