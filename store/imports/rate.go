package imports

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/ledger"
)

func orOverall(ladders []string) []string {
	if len(ladders) == 0 {
		return []string{rating.Overall}
	}
	return ladders
}

// rate puts each row's rating on the ladders that lack it. A corrected one also goes wherever the wrong one went.
func rate(ctx context.Context, tx *store.Tx, steps []Step, ladders []string) error {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step Step) bool { return step.Rating == 0 })
	accounts := make([]int64, len(steps))
	for i, step := range steps {
		accounts[i] = step.stored.account
	}
	l, err := ledger.Open(ctx, tx, accounts, tx.Store.Month().String())
	if err != nil {
		return err
	}
	earlier := map[int64][]string{}
	for key, row := range l.Stored {
		if row.Imported {
			earlier[key.Account] = append(earlier[key.Account], key.Ladder)
		}
	}
	for _, step := range steps {
		account := step.stored.account
		for _, ladder := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(ladders, earlier[account])))) {
			if step.Rating == step.stored.Rating && slices.Contains(earlier[account], ladder) {
				continue
			}
			row := l.Row(ledger.Key{Account: account, LadderKey: ledger.LadderKey{Ladder: ladder}})
			row.Imported = true
			l.Move(row, step.Rating-row.Rating, ledger.Cause{Revision: step.stored.revision, At: tx.Store.Now()})
		}
	}
	return l.Save(ctx)
}
