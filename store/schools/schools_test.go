package schools_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

func challenge(from, to int64) challenges.Challenge {
	c := challenges.Challenge{From: from, To: to, Room: "main"}
	c.Spec, c.Days, c.Rated = game.Spec{Game: "gomoku", Opening: "none"}, 3, true
	return c
}

// wantReach tries every stored way from one account to another, and holds Go's rule to SQL's.
func wantReach(t *testing.T, s *store.Store, fromNick, toNick string, want bool) {
	t.Helper()
	from, err := users.ByNick(t.Context(), s, fromNick)
	testenv.Check(t, err)
	to, err := users.ByNick(t.Context(), s, toNick)
	testenv.Check(t, err)
	_, challenged := challenges.Post(t.Context(), s, challenge(from.ID, to.ID))
	for way, err := range map[string]error{
		"letter":    social.SendLetter(t.Context(), s, from.ID, []users.Account{to}, "Hello", "Hello"),
		"challenge": challenged,
		"contact":   social.SetContact(t.Context(), s, from.ID, to.ID, true),
	} {
		if (err == nil) != want || from.Apart(to) == want {
			t.Errorf("%s from %s to %s: %v; apart: %t", way, fromNick, toNick, err, from.Apart(to))
		}
	}
}

func TestOnlyTheGroupAndItsTeacherReachAPupil(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, teacher, stranger := t.Context(), storetest.Member(t, s, "Teacher"), storetest.Member(t, s, "Stranger")
		class := storetest.Class(t, s, teacher, "Ann", "Bob")
		storetest.Class(t, s, teacher, "Parallel")
		testenv.Check(t, users.SetProfile(ctx, s, class[0].ID, users.Profile{Born: "1980-01-01", Country: "CZ"}))
		testenv.Check(t, users.ComeOfAge(ctx, s, s.Now()))
		if newest, err := users.NewestMembers(ctx, s, 10); len(newest) != 2 {
			t.Errorf("the newest members are %v, %v", newest, err)
		}
		for other, want := range map[string]bool{"Bob": true, "Teacher": true, "Stranger": false, "Parallel": false} {
			wantReach(t, s, other, "Ann", want)
			wantReach(t, s, "Ann", other, want)
		}

		seek, err := challenges.Post(ctx, s, challenge(class[0].ID, 0))
		testenv.Check(t, err)
		if own, err := challenges.Post(ctx, s, challenge(stranger.ID, 0)); err != nil || own.State == challenges.Taken {
			t.Errorf("a stranger's seek met a pupil's: %+v, %v", own, err)
		}
		if _, err := challenges.Take(ctx, s, seek.Code, stranger.ID, ""); !errors.Is(err, challenges.ErrBlocked) {
			t.Errorf("a stranger takes a pupil's seek: %v", err)
		}
		_, err = challenges.Take(ctx, s, seek.Code, teacher.ID, "")
		if err != nil || dbtest.CountRows(t, s, "correspondence_games WHERE rated = 0 AND private = 1") != 1 {
			t.Errorf("the teacher's game is not private and unrated: %v", err)
		}

		testenv.Check(t, schools.Appoint(ctx, s, 0, teacher.ID, false))
		wantReach(t, s, "Teacher", "Ann", false)
		testenv.Check(t, schools.Appoint(ctx, s, 0, stranger.ID, true))
		testenv.Check(t, schools.HandOver(ctx, s, 0, schools.Group{ID: class[0].Group}, stranger.ID))
		wantReach(t, s, "Stranger", "Ann", true)

		testenv.Check(t, privacy.DeleteAccount(ctx, s, stranger.ID))
		groups, err := schools.Groups(ctx, s, 0)
		if err != nil || len(groups) != 2 || groups[0].Teacher != 0 || groups[0].Pupils != 2 {
			t.Errorf("without teachers the groups are %v, %v", groups, err)
		}
		var export strings.Builder
		if err := privacy.Export(ctx, s, class[0].ID, &export); err != nil || !strings.Contains(export.String(), "Ann Surname") {
			t.Errorf("the export lacks the name: %v", err)
		}
		testenv.Check(t, schools.Dissolve(ctx, s, class[0].Group))
		if n := dbtest.CountRows(t, s, "pupils") + dbtest.CountRows(t, s, "accounts WHERE nick IN ('Ann', 'Bob')"); n != 1 {
			t.Errorf("%d rows are left, want only the other group's", n)
		}
	})
}
