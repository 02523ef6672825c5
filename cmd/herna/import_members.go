package main

import (
	"context"
	"os"

	"github.com/herna-hall/herna/web"
)

type importMembersCommand struct {
	File string `arg:"" help:"CSV with the columns nick and rating, and perhaps email, name and country."`
	siteFlags
	DryRun   bool   `help:"Show what would happen to each row, and change nothing."`
	Encoding string `default:"utf-8" help:"The file's encoding, such as windows-1250 (${default})."`
	Game     string `help:"The game whose ratings these are, such as renju. Without it, a hall of several games puts them on the overall ladder alone."`
	Adopt    bool   `help:"Give the file's ratings to members who have already signed up under its nicknames."`
}

func (c *importMembersCommand) Run(ctx context.Context, parent *importCommand) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	db, err := parent.openExisting(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	return web.MemberImport{
		Store: db, Site: c.site(), Encoding: c.Encoding, Game: c.Game, Adopt: c.Adopt, DryRun: c.DryRun, Out: os.Stdout, Notes: os.Stderr,
	}.Run(ctx, file)
}

type claimLinksCommand struct{ siteFlags }

func (c *claimLinksCommand) Run(ctx context.Context, parent *importCommand) error {
	db, err := parent.openExisting(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	return web.MemberImport{Store: db, Site: c.site(), Out: os.Stdout, Notes: os.Stderr}.RenewLinks(ctx)
}
