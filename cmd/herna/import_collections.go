package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/herna-hall/herna/internal/cli/gameimport"
	"github.com/herna-hall/herna/internal/explorer"
	"github.com/herna-hall/herna/store"
	index "github.com/herna-hall/herna/store/explorer"
)

type collectionsCommand struct{}

func (collectionsCommand) Run(ctx context.Context, parent *importCommand) error {
	return parent.withIndexer(ctx, func(x *index.Indexer) error {
		collections, err := index.Collections(ctx, x.Store)
		if err == nil && len(collections) == 0 {
			fmt.Println("There are no collections. Load one with: herna import games FILE")
		}
		for _, c := range collections {
			fmt.Printf("%s %9d games  %s\n", x.Store.Day(c.Created), c.Games, c.Name)
		}
		return err
	})
}

type removeCollectionCommand struct {
	Name string `arg:"" help:"As herna import collections lists it."`
}

func (c *removeCollectionCommand) Run(ctx context.Context, parent *importCommand) error {
	return parent.withIndexer(ctx, func(x *index.Indexer) error {
		removed, err := x.Remove(ctx, c.Name)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("there is no collection %q; herna import collections lists them", c.Name)
		} else if err != nil {
			return fmt.Errorf("%w; run the same command again to remove the rest", errors.Join(err, x.Release(ctx)))
		}
		fmt.Printf("Removed %q; games: %d.\n", c.Name, removed)
		return errors.Join(x.CatchUp(ctx, index.Collected), x.Release(ctx))
	})
}

type reindexCommand struct{}

func (reindexCommand) Run(ctx context.Context, parent *importCommand) error {
	return parent.withIndexer(ctx, func(x *index.Indexer) error {
		if err := x.Outdate(ctx); err != nil {
			return err
		}
		for _, source := range []index.Source{index.Collected, index.Hall} {
			if err := x.CatchUp(ctx, source); err != nil {
				return err
			}
		}
		fmt.Println("The explorer's index has been made anew.")
		return nil
	})
}

func (c *importCommand) withIndexer(ctx context.Context, do func(*index.Indexer) error) error {
	db, err := c.openExisting(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	x, report := index.NewIndexer(explorer.IndexIn(db)), gameimport.NewReport(os.Stderr)
	x.Progress = report.Indexing
	return do(x)
}
