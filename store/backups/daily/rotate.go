package daily

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

// keptWeeks is for how many weeks, the present one included, the last backup of each is kept.
const keptWeeks = 5

// rotate runs only after a good backup, and counts files and not days, so neither an outage nor a wrong clock empties the folder.
func (k *Keeper) rotate(fresh Backup) error {
	all, err := k.folder.list()
	kept, weeks := 0, map[[2]int]bool{}
	for _, backup := range all {
		if whole, known := k.whole[backup]; backup.Made.After(fresh.Made) || known && !whole {
			if len(weeks) < keptWeeks {
				continue // it takes no good one's place
			}
		}
		year, number := backup.Made.ISOWeek()
		week := [2]int{year, number}
		if kept < k.keep || !weeks[week] && len(weeks) < keptWeeks {
			kept, weeks[week] = kept+1, true
		} else {
			err = errors.Join(err, k.remove(backup))
		}
	}
	return err
}

// makeRoom sees that the games keep their reserve when so many bytes more are written. For that it
// deletes the oldest backups, but never the last good one, and none if that would not be enough.
func (k *Keeper) makeRoom(bytes int64, lastGood Backup) error {
	space, err := k.measure(k.folder.dir)
	lack := bytes - space.Spare()
	if err != nil || lack <= 0 {
		return err
	}
	all, err := k.folder.list()
	if err != nil {
		return err
	}
	var doomed []Backup
	for _, backup := range slices.Backward(all) {
		// Without a good one, those that do not read back are all that is left to mend.
		if lack > 0 && backup.Made.Before(lastGood.Made) {
			doomed, lack = append(doomed, backup), lack-backup.Size
		}
	}
	if lack > 0 {
		return fmt.Errorf("the disk of %s has no room for a backup beside the %d MiB that are left to the games; free some, or link that folder to another disk",
			k.folder.dir, space.Reserve()>>20)
	}
	for _, backup := range doomed {
		k.store.Config.Place().Tell("Deleting %s early, to make room for a new backup.", backup.Path)
		err = errors.Join(err, k.remove(backup))
	}
	return err
}

func (k *Keeper) remove(backup Backup) error {
	delete(k.whole, backup)
	return os.Remove(backup.Path)
}
