package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/backups"
)

type moveCommand struct {
	databaseFlags
	ToDBFile string `name:"to-db-file" xor:"to" group:"Destination" placeholder:"FILE" help:"File that holds the value of --to-db."`
	ToDB     string `name:"to-db" xor:"to" group:"Destination" placeholder:"DSN" help:"A MySQL database, written as for --db."`
	ToData   string `xor:"to" group:"Destination" placeholder:"DIR" help:"A folder for SQLite."`
	Replace  bool   `xor:"replace" group:"Destination" help:"Erase another hall that it holds."`
	Reopen   bool   `xor:"to,replace" help:"Instead, take a database that a hall has left back into use, as it was then."`
}

func (c *moveCommand) Run(ctx context.Context) error {
	from, err := c.storeConfig()
	if err != nil {
		return err
	}
	if c.Reopen {
		if err := backups.Reopen(ctx, from); err != nil {
			return err
		}
		fmt.Println("The database is open again. It has nothing of what happened after the move.")
		return nil
	}
	to := store.Config{Dir: c.ToData, Tell: from.Tell}
	if to.DSN, err = secret("to-db", c.ToDB, c.ToDBFile); err != nil {
		return err
	}
	if strings.TrimSpace(to.Dir+to.DSN) == "" {
		return errors.New("name the destination: --to-db-file for MySQL, or --to-data for SQLite")
	}
	from.Tell(fmt.Sprintf("Moving to %s.", to))
	options := backups.MoveOptions{Replace: c.Replace, Reading: showProgress("Reading"), Writing: showProgress("Writing")}
	if err := backups.Move(ctx, from, to, options); err != nil {
		return err
	}
	settings := "set db or db-file to it"
	if to.DSN == "" {
		settings = "set data to it, and remove db and db-file"
	}
	fmt.Printf("The hall is now in %s, and the old database refuses use.\nIn the hall's settings, %s; then start the hall.\n", to, settings)
	return nil
}
