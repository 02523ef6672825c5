package main

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/store/backups/daily"
)

const (
	// backupLook also lets the players of a restarted hall come back first.
	backupLook = 5 * time.Second
	// longestBackupRetry bounds the pause after a failure, which doubles, since each try may read the whole database.
	longestBackupRetry = 30 * time.Minute
)

// backUpDaily keeps the hall's own backups.
func (p *process) backUpDaily(ctx context.Context) error {
	if p.KeepBackups == 0 {
		return nil
	}
	p.health.Post(health.Report{Part: health.Backup})
	keeper := daily.NewKeeper(p.store, int(p.KeepBackups))
	for pause := backupLook; sleep(ctx, pause); {
		began := time.Now()
		last, made, err := keeper.Tend(ctx)
		if made {
			p.log.Info().Str("file", last.Path).Int64("bytes", last.Size).Stringer("took", time.Since(began).Round(time.Millisecond)).Msg("backed the hall up")
		}
		switch {
		case errors.Is(err, daily.ErrBusy) || ctx.Err() != nil:
			continue
		case err != nil:
			pause = min(max(2*pause, 10*time.Since(began)), longestBackupRetry)
			p.log.Error().Err(err).Stringer("retry", pause.Round(time.Second)).Msg("the daily backup failed")
		default:
			pause = backupLook
		}
		p.health.Post(health.Report{Part: health.Backup, Time: last.Made, Bytes: last.Size, Problem: health.Problem(err)})
	}
	return nil
}
