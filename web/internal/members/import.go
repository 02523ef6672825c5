// Package members imports members from a spreadsheet's CSV, for the admin's page and the command line, and mails them their links.
package members

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/spreadsheet"
)

// Order asks for an import.
type Order struct {
	File     []byte
	Encoding string
	Game     string // the ladder of the game whose ratings these are; may be empty
	Adopt    bool   // take members who have signed up under the file's nicknames for the file's
	DryRun   bool
	By       int64 // the admin; 0 for the command line
}

// Report is what an import did or would do, in its reader's language. With any problem it did nothing.
type Report struct {
	Problems []string
	Summary  []string
	Steps    []imports.Step
	Changes  bool                 // some row changes the hall
	Invited  []imports.Invitation // with their new links
}

var outcomes = []imports.Outcome{imports.Created, imports.Adopted, imports.Corrected, imports.Unchanged, imports.Kept, imports.Left}

// Import reads a file, checks every row, and unless told not to imports them all.
func Import(ctx context.Context, s *store.Store, order Order, l *locale.Locale) (report Report, err error) {
	ladders, err := laddersFor(ctx, s, order.Game)
	if err != nil {
		return Report{}, err
	}
	list := readList(order.File, order.Encoding)
	if order.DryRun || len(list.problems) > 0 {
		report.Steps, err = imports.Plan(ctx, s, list.members, order.Adopt, ladders...)
	} else {
		report.Steps, err = imports.Run(ctx, s, order.By, list.members, order.Adopt, ladders...)
	}
	if err != nil {
		return Report{}, err
	}
	counts := map[imports.Outcome]int{}
	for _, step := range report.Steps {
		counts[step.Outcome]++
		if step.Outcome.Refused() {
			list.problems = append(list.problems, refusalOf(step))
		}
		if step.Secret != "" {
			report.Invited = append(report.Invited, imports.Invitation{Nick: step.Nick, Name: step.Name, Email: step.Email, Secret: step.Secret})
		}
	}
	if len(list.problems) > 0 {
		return Report{Problems: word(list.problems, l)}, nil
	}
	report.Changes = counts[imports.Created]+counts[imports.Adopted]+counts[imports.Corrected] > 0
	for _, outcome := range outcomes {
		if counts[outcome] > 0 {
			report.Summary = append(report.Summary, l.T("members.outcome."+string(outcome))+": "+l.Number(counts[outcome]))
		}
	}
	for i, ladder := range ladders {
		ladders[i] = l.NameOf("ladder", ladder)
	}
	report.Summary = append(report.Summary, l.T("nav.ladders")+": "+strings.Join(ladders, ", "))
	for _, heading := range list.ignored {
		report.Summary = append(report.Summary, l.T("members.ignored", "value", heading))
	}
	return report, nil
}

func word(problems []problem, l *locale.Locale) (texts []string) {
	slices.SortStableFunc(problems, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	for _, p := range problems {
		value := []rune(p.value)
		text := l.T(p.key, "value", string(value[:min(len(value), users.LongestName)]), "low", lowestRating, "high", highestRating,
			"longest", users.LongestName, "rows", mostMembers, "megabytes", MostBytes>>20)
		if p.line > 0 {
			text = l.T("sheet.line", "line", p.line, "problem", text)
		}
		texts = append(texts, text)
	}
	return texts
}

func claimURL(site string, invited imports.Invitation) string {
	return site + "/claim/" + invited.Secret
}

// WriteLinks writes claim links as CSV, fit for a mail merge.
func WriteLinks(w io.Writer, site string, invited []imports.Invitation) error {
	sheet := spreadsheet.NewWriter(w)
	err := sheet.Row("nick", "name", "email", "link")
	for i := 0; err == nil && i < len(invited); i++ {
		err = sheet.Row(invited[i].Nick, invited[i].Name, invited[i].Email, claimURL(site, invited[i]))
	}
	return cmp.Or(err, sheet.Flush())
}
