package main

import (
	"context"
	"fmt"
	"os"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/store"
)

// storeConfig names the database on standard error, as every command does before it works on one.
func (f *databaseFlags) storeConfig() (store.Config, error) {
	return f.storeConfigTelling(func(news string) { fmt.Fprintln(os.Stderr, news) })
}

func (f *databaseFlags) storeConfigTelling(tell func(string)) (store.Config, error) {
	dsn, err := f.dsn()
	if err != nil {
		return store.Config{}, err
	}
	if !(f.DecayPercent >= 0 && f.DecayPercent <= 100) {
		return store.Config{}, fmt.Errorf("--decay-percent: %v is out of range; give 0 to 100", f.DecayPercent)
	}
	if f.KeepLogins <= 0 {
		return store.Config{}, fmt.Errorf("--keep-logins: %s is too short; give a time such as 720h", f.KeepLogins)
	}
	zone, err := f.zone()
	if err != nil {
		return store.Config{}, err
	}
	config := store.Config{DSN: dsn, Dir: f.Data, Zone: zone, DecayPercent: f.DecayPercent, KeepLogins: f.KeepLogins, Tell: tell}
	tell(fmt.Sprintf("Using %s.", config))
	return config, nil
}

// openExisting is for commands that work on a hall, and must not make one in a mistyped folder.
func (f *databaseFlags) openExisting(ctx context.Context) (*store.Store, error) {
	config, err := f.storeConfig()
	if err != nil {
		return nil, err
	}
	if err := store.CheckExists(ctx, config); err != nil {
		return nil, err
	}
	return store.Open(ctx, config)
}

// open connects a server to the database and migrates it. What it does is logged whatever the level.
func (p *process) open(ctx context.Context) (*store.Store, error) {
	log := p.log.Level(zerolog.InfoLevel)
	config, err := p.storeConfigTelling(func(news string) { log.Info().Msg(news) })
	if err != nil {
		return nil, err
	}
	// Before the migration, so that a refusal leaves a database on which the old version still runs.
	if err := p.checkDurability(ctx, config); err != nil {
		return nil, err
	}
	config.Reread = p.rereading(config.DSN, (*serverFlags).dsn)
	return store.Open(ctx, config)
}
