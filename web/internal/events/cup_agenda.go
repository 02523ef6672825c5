package events

import (
	"fmt"
	"slices"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/contests"
)

// deadlineItems lists the deadlines of a knockout's open matches; for a reader, only of their own.
func deadlineItems(stored *contests.Tournament, reader int64, words *locale.Locale) (items []agendaItem) {
	t := tourney.Tournament{Tournament: stored}
	nicks := nicksOf(t)
	for _, p := range t.Pairings {
		if p.Outcome == "" && (reader == 0 || slices.Contains(p.Players[:], reader)) {
			players := nicks[p.Players[0]] + " – " + nicks[p.Players[1]]
			items = append(items, agendaItem{
				Event: t.Event, id: fmt.Sprint("event-", t.ID, "-round-", p.Round, "-match-", p.Match),
				title: t.Name + " · " + words.T("calendar.deadline", "teams", players), path: t.Path(), from: p.Due, until: p.Due,
			})
		}
	}
	return items
}
