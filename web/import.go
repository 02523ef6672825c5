package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/web/internal/members"
)

// MemberImport does for the command line what the admin's page of members does.
type MemberImport struct {
	Store         *store.Store
	Site          string // the address to which links lead
	Encoding      string
	Game          string
	Adopt, DryRun bool
	Out           io.Writer // gets the links as CSV, or a dry run's rows
	Notes         io.Writer
}

// Run imports a CSV file.
func (m MemberImport) Run(ctx context.Context, file io.Reader) error {
	content, err := io.ReadAll(io.LimitReader(file, members.MostBytes+1))
	if err != nil {
		return err
	}
	english := locale.For("")
	report, err := members.Import(ctx, m.Store, members.Order{File: content, Encoding: m.Encoding, Game: m.Game, Adopt: m.Adopt, DryRun: m.DryRun}, english)
	switch {
	case err != nil:
		return err
	case len(report.Problems) > 0:
		return errors.New("nothing was imported:\n" + strings.Join(report.Problems, "\n"))
	case m.DryRun:
		for _, s := range report.Steps {
			if _, err := fmt.Fprintf(m.Out, "%s\t%s\t%d\t%s\t%s\t%s\n", s.Outcome, s.Nick, s.Rating, s.Name, s.Email, s.Country); err != nil {
				return err
			}
		}
		report.Summary = append(report.Summary, english.T("members.dry-run"))
	}
	_, _ = fmt.Fprintln(m.Notes, strings.Join(report.Summary, "\n")) // the links matter more
	return m.writeLinks(report.Invited)
}

// RenewLinks replaces the links of all who have not claimed their accounts.
func (m MemberImport) RenewLinks(ctx context.Context) error {
	invited, err := imports.RenewLinks(ctx, m.Store, 0)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(m.Notes, "New links:", len(invited))
	return m.writeLinks(invited)
}

func (m MemberImport) writeLinks(invited []imports.Invitation) error {
	if len(invited) == 0 {
		return nil
	}
	if err := members.WriteLinks(m.Out, m.Site, invited); err != nil {
		return fmt.Errorf("the members are in, but their links were not written; herna import claim-links makes new ones: %w", err)
	}
	return nil
}
