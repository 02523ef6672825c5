package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/cli/gameimport"
	index "github.com/herna-hall/herna/store/explorer"
)

type importGamesCommand struct {
	Files      []string `arg:"" name:"file" help:"Games in any format that convert reads, except RenjuNet's .rif; - for standard input."`
	Collection string   `help:"The collection to add them to; by default the file's name, or the folder's for several." placeholder:"NAME"`
	Rating     int      `help:"Give every game this rating for the explorer's filter, in place of the files' own." placeholder:"N"`
	Partial    bool     `help:"Also take the legal part of games that have a fault."`
	recordFlags
}

func (c *importGamesCommand) Run(ctx context.Context, parent *importCommand) error {
	name, err := c.collectionName()
	if err != nil {
		return err
	}
	if c.Rating < 0 || c.Rating > gameimport.HighestRating {
		return fmt.Errorf("--rating: %d is out of range; give 0 to %d", c.Rating, gameimport.HighestRating)
	}
	db, err := parent.openExisting(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	run := gameimport.New(db, gameimport.Options{
		Game: c.Game, Opening: c.Opening, Charset: c.Charset, Size: c.Size, SkipI: c.SkipI, Join: c.Join,
		Collection: name, Rating: c.Rating, Partial: c.Partial,
	}, os.Stderr)
	for i := 0; err == nil && i < len(c.Files); i++ {
		err = loadGames(ctx, run, c.Files[i])
	}
	if err == nil {
		err = run.Finish(ctx)
	}
	err = cmp.Or(err, run.Close(ctx))
	fmt.Println(run.Summary(name))
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err != nil {
		return fmt.Errorf("%w; the games added so far stay, and the same command goes on from there", err)
	}
	return run.Err()
}

func loadGames(ctx context.Context, run *gameimport.Import, name string) error {
	if name == "-" {
		return run.Load(ctx, gameimport.File{Reader: os.Stdin, Name: "standard input"})
	}
	file, err := os.Open(name)
	if err != nil {
		run.Unreadable(name, errors.Unwrap(err))
		return nil
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return run.Load(ctx, gameimport.File{Reader: file, Name: name, Size: info.Size()})
}

func (c *importGamesCommand) collectionName() (string, error) {
	path, err := filepath.Abs(c.Files[0])
	if len(c.Files) > 1 {
		path = filepath.Dir(path)
	} else if c.Files[0] == "-" {
		path = "standard input"
	}
	name := strings.TrimSpace(cmp.Or(c.Collection, filepath.Base(path)))
	if name == "" || !utf8.ValidString(name) || utf8.RuneCountInString(name) > index.LongestName || strings.ContainsFunc(name, unicode.IsControl) {
		return "", fmt.Errorf("%q cannot name a collection; give --collection a line of 1 to %d characters", name, index.LongestName)
	}
	return name, err
}
