package store

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/migrations"
)

func TestDeletion(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		for i, part := range []func(*testing.T, *Store, Account, Account){
			unheldLettersGoButStillCount, aNicknameIsHeld, reportsAndLogsLoseTheNickname, eventsAreLeft,
		} {
			setClock(s, inPrague("2031-05-17 12:00:00"))
			part(t, s, newMember(t, s, fmt.Sprint("Žofie-", i+2)), newMember(t, s, fmt.Sprint("bob-", i+2)))
		}
	})
}

func wantSame[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func unheldLettersGoButStillCount(t *testing.T, s *Store, ann, bob Account) {
	ctx := t.Context()
	for range 10 {
		check(t, s.SendLetter(ctx, ann.ID, []Account{bob}, "Regretted", "x"))
	}
	letters, err := s.Inbox(ctx, bob.ID, Span{Limit: 10})
	check(t, err)
	for _, letter := range letters {
		check(t, s.DiscardLetter(ctx, ann.ID, letter.ID))
	}
	var export bytes.Buffer
	check(t, s.ExportAccount(ctx, ann.ID, &export))
	wantSame(t, "in the export", strings.Contains(export.String(), "Regretted"), false)
	check(t, s.DiscardLetter(ctx, bob.ID, letters[0].ID))
	wantSame(t, "letters", countRows(t, s, "letters"), 9)
	wantRefusal(t, s.SendLetter(ctx, ann.ID, []Account{bob}, "One more", "x"), ErrTooSoon)
	check(t, s.DeleteAccount(ctx, bob.ID))
	wantSame(t, "rows", countRows(t, s, "letters")+countRows(t, s, "deliveries"), 0)
}

func aNicknameIsHeld(t *testing.T, s *Store, ann, muted Account) {
	ctx := t.Context()
	check(t, s.Mute(ctx, Sanction{Account: muted.ID, Until: Forever}))
	for _, account := range []Account{ann, muted} {
		check(t, s.DeleteAccount(ctx, account.ID))
		wantRefusal(t, s.CheckNick(ctx, strings.ToUpper(account.Nick)), ErrNickTaken)
		_, err := s.CreateAccount(ctx, NewAccount{Nick: account.Nick})
		wantRefusal(t, err, ErrNickTaken)
	}
	setClock(s, s.now().Add(holdNick))
	check(t, s.settleDepartures(ctx, s.now()))
	newMember(t, s, ann.Nick)
	wantRefusal(t, s.CheckNick(ctx, muted.Nick), ErrNickTaken)
}

func reportOn(accused, by Account) Report {
	return Report{Reporter: by.ID, Accused: accused.ID, Reason: strings.ToUpper(accused.Nick) + " is rude.", Chat: []ChatLine{
		{Nick: accused.Nick, Text: "Go away"}, {Nick: by.Nick, Text: "Why, " + accused.Nick + "?"},
	}}
}

func wantStruck(t *testing.T, s *Store, accused Account, count int) {
	t.Helper()
	reports, _, err := s.Reports(t.Context(), ReportsQuery{Accused: accused.ID, Span: Span{Limit: 5}})
	check(t, err)
	wantSame(t, "reports", len(reports), count)
	for _, r := range reports {
		wantSame(t, "the report", fmt.Sprint(r.Reason, r.Chat[0].Nick, r.Chat[1].Nick, r.Chat[1].Text),
			fmt.Sprintf("%s is rude.%[1]s%sWhy, %[1]s?", DeletedNick(accused.ID), r.ReporterNick))
	}
}

func reportsAndLogsLoseTheNickname(t *testing.T, s *Store, ann, bob Account) {
	ctx := t.Context()
	check(t, s.SendReport(ctx, reportOn(ann, bob)))
	check(t, s.Mute(ctx, Sanction{Account: ann.ID, Reason: ann.Nick + " said sorry"}))
	check(t, s.DeleteAccount(ctx, ann.ID))
	wantStruck(t, s, ann, 1)
	deeds, _, err := s.AuditLog(ctx, ann.ID, Span{Limit: 1})
	check(t, err)
	wantSame(t, "the log", deeds[0].Detail, DeletedNick(ann.ID)+" said sorry")

	check(t, s.SendReport(ctx, reportOn(ann, bob))) // from a referee's memory
	check(t, s.settleDepartures(ctx, s.now()))
	wantStruck(t, s, ann, 2)
}

func eventsAreLeft(t *testing.T, s *Store, ann, bob Account) {
	ctx := t.Context()
	create := func(format EventFormat) int64 {
		id, err := s.CreateEvent(ctx, Event{EventPlan: EventPlan{Format: format}, Organiser: bob.ID})
		check(t, err)
		return id
	}
	cup, season, coming := create(Swiss), create(TeamLeague), create(TeamLeague)
	check(t, s.ChangeTournament(ctx, cup, func(t *Tournament) error {
		t.Entries = []Entry{{Account: ann.ID, State: EntryEntered}, {Account: bob.ID, State: EntryEntered}}
		return nil
	}))
	for _, id := range []int64{season, coming} {
		check(t, s.ChangeLeague(ctx, id, func(l *League) error {
			l.Teams, l.Players = []Team{{1, "Brno", ann.ID}}, []TeamPlayer{{Account: ann.ID, Team: 1}}
			if id == season {
				l.Status, l.Players = EventRunning, append(l.Players, TeamPlayer{Account: bob.ID, Team: 1})
				l.Fixtures = []Fixture{
					{FixtureKey: FixtureKey{id, 1, 1, 1}, Players: [2]int64{ann.ID}, Outcome: "1-0"},
					{FixtureKey: FixtureKey{id, 1, 1, 2}, Players: [2]int64{ann.ID}},
				}
			}
			return nil
		}))
	}
	check(t, s.DeleteAccount(ctx, ann.ID))

	tournament, err := s.Tournament(ctx, cup)
	check(t, err)
	wantSame(t, "entries", fmt.Sprint(tournament.Entries[0].State, " ", tournament.Entries[1].State), "withdrawn entered")
	l, err := s.League(ctx, season, 0)
	check(t, err)
	wantSame(t, "captain, roster and line-ups",
		[4]int64{l.Teams[0].Captain, int64(len(l.Players)), l.Fixtures[0].Players[0], l.Fixtures[1].Players[0]}, [4]int64{bob.ID, 1, ann.ID, 0})
	l, err = s.League(ctx, coming, 0)
	check(t, err)
	wantSame(t, "teams of one", len(l.Teams), 0)
}

// openAfterSchema6 runs statements on a hall of the first release, and then upgrades it.
func openAfterSchema6(t *testing.T, config Config, statements ...string) *Store {
	m, err := openMigrator(t.Context(), config, migrations.Files)
	check(t, err)
	check(t, m.upTo(6))
	m.close()
	db, _, err := openBulk(config)
	check(t, err)
	for _, statement := range statements {
		_, err := db.ExecContext(t.Context(), statement)
		check(t, err)
	}
	check(t, db.Close())
	return openStore(t, config)
}

func TestAnUpgradeMendsWhatWasLeftOpen(t *testing.T) {
	eachConfig(t, func(t *testing.T, config Config) {
		ctx, now := t.Context(), time.Now()
		s := openAfterSchema6(t, config,
			fmt.Sprintf(`INSERT INTO accounts (id, kind, nick, nick_key, country, created_at, seen_at, deleted_at) VALUES
				(1, 'member', 'Deleted-1', 'deleted-l', '', 1, 1, %d), (2, 'member', 'bob', 'bob', 'CZ', 1, 1, 0)`, millis(now)),
			fmt.Sprintf(`INSERT INTO profiles (account_id, born, full_name) VALUES (2, '%d-01-01', ''), (1, '', 'Žofie Tajná')`, now.Year()-9),
			`DELETE FROM profiles WHERE account_id = 1`,
			fmt.Sprintf(`INSERT INTO letters VALUES (1, 1, 'Tajná', '', %d, 1), (2, 1, 'Kept', '', %[1]d, 1)`, millis(now)),
			`INSERT INTO deliveries VALUES (2, 1, 0, 1), (2, 2, 0, 0)`,
			`INSERT INTO reports (reporter_id, accused_id, reason, place, game_code, chat, created_at) VALUES
				(2, 1, 'ŽOFIE is rude.', '', '', '[{"nick":"Žofie"},{"nick":"bob","text":"Why, Žofie?"}]', 1)`)
		bob, err := s.AccountByNick(ctx, "bob")
		check(t, err)
		profile, err := s.Profile(ctx, bob.ID)
		check(t, err)
		wantSame(t, "the child", fmt.Sprint(bob.Child, bob.Country, bob.Seen.IsZero(), profile.Country), "truetrueCZ")
		wantSame(t, "letters and deliveries", countRows(t, s, "letters")+countRows(t, s, "deliveries"), 2)

		check(t, s.Maintain(ctx, now))
		wantStruck(t, s, Account{ID: 1}, 1)
		wantRefusal(t, s.CheckNick(ctx, "Žofie"), ErrNickTaken)
		if config.DSN == "" {
			wantUnreadable(t, config.Dir, "Žofie", "Tajná")
		}
	})
}
