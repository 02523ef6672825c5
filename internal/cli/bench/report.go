package bench

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Print writes results as a table, followed by what does not fit in one.
func Print(w io.Writer, results []*Result) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "set-up\tgames\tmoves/s\tp50 ms\tp99 ms\tp99.9 ms\tmax ms\tlost\terrors\tCPU %\tpeak MiB")
	var notes strings.Builder
	for _, r := range results {
		name := strings.Join(strings.Fields(r.XMPP+" "+r.Database+" "+r.Transport), ", ")
		if r.Floor != nil {
			r.Floor.printRows(table, &notes, name+": floor")
		}
		r.printRows(table, &notes, name)
	}
	if err := table.Flush(); err != nil || notes.Len() == 0 {
		return err
	}
	_, err := fmt.Fprint(w, "\n", notes.String())
	return err
}

func (r *Result) printRows(table, notes io.Writer, name string) {
	memory := "-"
	if r.RSSMiB != nil {
		memory = fmt.Sprintf("%.0f", *r.RSSMiB)
	}
	row := func(name string, f Figures) {
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\t%.1f\t%.1f\t%.1f\t%d\t%d\t%.0f\t%s\n",
			name, r.Games, f.MovesPerS, f.P50, f.P99, f.P999, f.Max, f.Lost, f.Errors, f.HallCPU, memory)
	}
	note := func(format string, args ...any) { fmt.Fprintf(notes, "%s: %s\n", name, fmt.Sprintf(format, args...)) }
	row(name, r.Figures)
	if r.Half != nil {
		row("  at half the floor's rate", *r.Half)
	}
	switch {
	case r.Steps != nil && r.carried():
		note("the highest rate in %d tries with p99 under %d ms", len(r.Steps), limitP99)
	case r.Steps != nil:
		note("no rate was carried with p99 under %d ms", limitP99)
	case r.Unsent > 0:
		note("fell behind: %d moves were still waiting their turn at the end", r.Unsent)
	}
	if r.SpectatorSeen > 0 {
		note("p99 in the watched game is %.1f ms for its players and %.1f ms for spectators", r.WatchedP99, r.SpectatorP99)
	}
	if r.LobbyPages > 0 {
		note("people in the lobby fetched %d pages of its lists", r.LobbyPages)
	}
	switch s := r.Restart; {
	case s != nil && s.Back == s.Players:
		note("after kill -9, ready in %.1f s; all %d players back in %.1f s; %d moves missing", s.ReadySeconds, s.Players, s.BackSeconds, s.MissingMoves)
	case s != nil:
		note("after kill -9, only %d of %d players were back within %s", s.Back, s.Players, stormPatience)
	}
	if r.FirstError != "" {
		note("first error: %s", r.FirstError)
	}
}
