package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/alecthomas/kong"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/herna-hall/herna/store/backups"
)

type backupCommand struct {
	databaseFlags
	File    string `arg:"" help:"Where to write, such as hall.backup; - for standard output."`
	Replace bool   `help:"Overwrite the file if it exists."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	config, err := c.storeConfig()
	if err != nil {
		return err
	}
	progress := showProgress("Backing up")
	if c.File == "-" {
		stopsItself.Store(false) // there is nothing to clear away, and a stalled pipe would never let it see the context
		return backups.Write(ctx, config, os.Stdout, progress)
	}
	if old, err := os.Stat(c.File); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file; name the file to write, or - for standard output", c.File)
	} else if err == nil && isDatabaseFile(old, config.Dir) {
		return fmt.Errorf("%s is the hall's database itself; name another file, such as hall.backup", c.File)
	} else if err == nil && !c.Replace {
		return fmt.Errorf("%s exists; choose another name, or add --replace", c.File)
	}
	if err := backups.Save(ctx, config, c.File, progress); err != nil {
		return err
	}
	fmt.Printf("Wrote %s. It holds members' mail and password hashes, so keep it private.\n", c.File)
	return nil
}

// isDatabaseFile tells whether a file is one of SQLite's in the data folder, under any name.
func isDatabaseFile(file os.FileInfo, dir string) bool {
	return slices.ContainsFunc([]string{"herna.db", "herna.db-wal", "herna.db-shm"}, func(name string) bool {
		own, err := os.Stat(filepath.Join(dir, name))
		return err == nil && os.SameFile(own, file)
	})
}

type restoreCommand struct {
	databaseFlags
	File    string `arg:"" help:"A file written by herna backup."`
	Replace bool   `help:"Erase the hall that the database holds."`
}

func (c *restoreCommand) Run(ctx context.Context, parsed *kong.Context) error {
	config, err := c.storeConfig()
	if err != nil {
		return err
	}
	if c.Replace && config.DSN != "" && typed(parsed, "data") && !typed(parsed, "db") && !typed(parsed, "db-file") {
		return fmt.Errorf("--data names a folder, but the environment or the --config file names %s, which would be erased; leave one of them out", config)
	}
	backup, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer backup.Close()
	defer context.AfterFunc(ctx, func() { _ = backup.Close() })() // checking a large file does not watch the context
	if err := backups.Restore(ctx, config, backup, backups.RestoreOptions{Replace: c.Replace, Progress: showProgress("Restoring")}); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	fmt.Printf("Restored %s into %s.\n", c.File, config)
	return nil
}

// showProgress draws a bar on a terminal, and elsewhere writes a line every few seconds and at the end.
func showProgress(doing string) func(done, total int64) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		last := time.Now()
		return func(done, total int64) {
			if done == total || time.Since(last) > 5*time.Second {
				last = time.Now()
				fmt.Fprintf(os.Stderr, "%s: %d of %d rows\n", doing, done, total)
			}
		}
	}
	var bar *progressbar.ProgressBar
	return func(done, total int64) {
		if bar == nil {
			bar = progressbar.Default(total, doing)
		}
		_ = bar.Set64(done) // fails only if the terminal does
	}
}
