package privacy_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
)

func TestDeletion(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		for i, part := range []func(*testing.T, *store.Store, users.Account, users.Account){
			unheldLettersGoButStillCount, aNicknameIsHeld, reportsAndLogsLoseTheNickname, eventsAreLeft, exportThenDelete,
		} {
			dbtest.SetClock(s, dbtest.InPrague("2031-05-17 12:00:00"))
			part(t, s, halltest.NewMember(t, s, fmt.Sprint("Žofie-", i+2)), halltest.NewMember(t, s, fmt.Sprint("bob-", i+2)))
		}
	})
}

func wantSame[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func unheldLettersGoButStillCount(t *testing.T, s *store.Store, ann, bob users.Account) {
	ctx := t.Context()
	for range 10 {
		testenv.Check(t, social.SendLetter(ctx, s, ann.ID, []users.Account{bob}, "Regretted", "x"))
	}
	letters, err := social.Inbox(ctx, s, bob.ID, store.Span{Limit: 10})
	testenv.Check(t, err)
	for _, letter := range letters {
		testenv.Check(t, social.DiscardLetter(ctx, s, ann.ID, letter.ID))
	}
	var export bytes.Buffer
	testenv.Check(t, privacy.Export(ctx, s, ann.ID, &export))
	wantSame(t, "in the export", strings.Contains(export.String(), "Regretted"), false)
	testenv.Check(t, social.DiscardLetter(ctx, s, bob.ID, letters[0].ID))
	wantSame(t, "letters", dbtest.CountRows(t, s, "letters"), 9)
	dbtest.WantRefusal(t, social.SendLetter(ctx, s, ann.ID, []users.Account{bob}, "One more", "x"), social.ErrTooSoon)
	testenv.Check(t, privacy.DeleteAccount(ctx, s, bob.ID))
	wantSame(t, "rows", dbtest.CountRows(t, s, "letters")+dbtest.CountRows(t, s, "deliveries"), 0)
}

func aNicknameIsHeld(t *testing.T, s *store.Store, ann, muted users.Account) {
	ctx := t.Context()
	testenv.Check(t, moderation.Mute(ctx, s, moderation.Sanction{Account: muted.ID, Until: users.Forever}))
	for _, account := range []users.Account{ann, muted} {
		testenv.Check(t, privacy.DeleteAccount(ctx, s, account.ID))
		dbtest.WantRefusal(t, users.CheckNick(ctx, s, strings.ToUpper(account.Nick)), users.ErrNickTaken)
		_, err := users.Create(ctx, s, users.NewAccount{Nick: account.Nick})
		dbtest.WantRefusal(t, err, users.ErrNickTaken)
	}
	dbtest.SetClock(s, s.Now().Add(privacy.HoldNick))
	testenv.Check(t, privacy.SettleDepartures(ctx, s, s.Now()))
	halltest.NewMember(t, s, ann.Nick)
	dbtest.WantRefusal(t, users.CheckNick(ctx, s, muted.Nick), users.ErrNickTaken)
}

func reportOn(accused, by users.Account) moderation.Report {
	return moderation.Report{Reporter: by.ID, Accused: accused.ID, Reason: strings.ToUpper(accused.Nick) + " is rude.", Chat: []social.ChatLine{
		{Nick: accused.Nick, Text: "Go away"}, {Nick: by.Nick, Text: "Why, " + accused.Nick + "?"},
	}}
}

func wantStruck(t *testing.T, s *store.Store, accused users.Account, count int) {
	t.Helper()
	reports, _, err := moderation.Reports(t.Context(), s, moderation.ReportsQuery{Accused: accused.ID, Span: store.Span{Limit: 5}})
	testenv.Check(t, err)
	wantSame(t, "reports", len(reports), count)
	for _, r := range reports {
		wantSame(t, "the report", fmt.Sprint(r.Reason, r.Chat[0].Nick, r.Chat[1].Nick, r.Chat[1].Text),
			fmt.Sprintf("%s is rude.%[1]s%sWhy, %[1]s?", privacy.DeletedNick(accused.ID), r.ReporterNick))
	}
}

func reportsAndLogsLoseTheNickname(t *testing.T, s *store.Store, ann, bob users.Account) {
	ctx := t.Context()
	testenv.Check(t, moderation.SendReport(ctx, s, reportOn(ann, bob)))
	testenv.Check(t, moderation.Mute(ctx, s, moderation.Sanction{Account: ann.ID, Reason: ann.Nick + " said sorry"}))
	testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))
	wantStruck(t, s, ann, 1)
	deeds, _, err := audit.Log(ctx, s, ann.ID, store.Span{Limit: 1})
	testenv.Check(t, err)
	wantSame(t, "the log", deeds[0].Detail, privacy.DeletedNick(ann.ID)+" said sorry")

	testenv.Check(t, moderation.SendReport(ctx, s, reportOn(ann, bob))) // from a referee's memory
	testenv.Check(t, privacy.SettleDepartures(ctx, s, s.Now()))
	wantStruck(t, s, ann, 2)
}

func eventsAreLeft(t *testing.T, s *store.Store, ann, bob users.Account) {
	ctx := t.Context()
	create := func(format contests.Format) int64 {
		id, err := contests.Create(ctx, s, contests.Event{Plan: contests.Plan{Format: format}, Organiser: bob.ID})
		testenv.Check(t, err)
		return id
	}
	cup, season, coming := create(contests.Swiss), create(contests.TeamLeague), create(contests.TeamLeague)
	testenv.Check(t, contests.ChangeTournament(ctx, s, cup, func(t *contests.Tournament) error {
		t.Entries = []contests.Entry{{Account: ann.ID, State: contests.EntryEntered}, {Account: bob.ID, State: contests.EntryEntered}}
		return nil
	}))
	for _, id := range []int64{season, coming} {
		testenv.Check(t, contests.ChangeLeague(ctx, s, id, func(l *contests.League) error {
			l.Teams, l.Players = []contests.Team{{Number: 1, Name: "Brno", Captain: ann.ID}}, []contests.TeamPlayer{{Account: ann.ID, Team: 1}}
			if id == season {
				l.Status, l.Players = contests.Running, append(l.Players, contests.TeamPlayer{Account: bob.ID, Team: 1})
				l.Fixtures = []contests.Fixture{
					{FixtureKey: contests.FixtureKey{League: id, Match: 1, Board: 1, Game: 1}, Players: [2]int64{ann.ID}, Outcome: "1-0"},
					{FixtureKey: contests.FixtureKey{League: id, Match: 1, Board: 1, Game: 2}, Players: [2]int64{ann.ID}},
				}
			}
			return nil
		}))
	}
	testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))

	tournament, err := contests.FindTournament(ctx, s, cup)
	testenv.Check(t, err)
	wantSame(t, "entries", fmt.Sprint(tournament.Entries[0].State, " ", tournament.Entries[1].State), "withdrawn entered")
	l, err := contests.FindLeague(ctx, s, season, 0)
	testenv.Check(t, err)
	wantSame(t, "captain, roster and line-ups",
		[4]int64{l.Teams[0].Captain, int64(len(l.Players)), l.Fixtures[0].Players[0], l.Fixtures[1].Players[0]}, [4]int64{bob.ID, 1, ann.ID, 0})
	l, err = contests.FindLeague(ctx, s, coming, 0)
	testenv.Check(t, err)
	wantSame(t, "teams of one", len(l.Teams), 0)
}

// openAfterSchema6 runs statements on a hall of the first release, and then upgrades it.
func openAfterSchema6(t *testing.T, config store.Config, statements ...string) *store.Store {
	m, err := migrator.Open(t.Context(), config.Place(), migrations.Files)
	testenv.Check(t, err)
	testenv.Check(t, m.UpTo(6))
	m.Close()
	db, _, err := dbconn.OpenBulk(config.Place())
	testenv.Check(t, err)
	for _, statement := range statements {
		_, err := db.ExecContext(t.Context(), statement)
		testenv.Check(t, err)
	}
	testenv.Check(t, db.Close())
	return dbtest.Open(t, config)
}

func TestAnUpgradeMendsWhatWasLeftOpen(t *testing.T) {
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		ctx, now := t.Context(), time.Now()
		s := openAfterSchema6(t, config,
			fmt.Sprintf(`INSERT INTO accounts (id, kind, nick, nick_key, country, created_at, seen_at, deleted_at) VALUES
				(1, 'member', 'Deleted-1', 'deleted-l', '', 1, 1, %d), (2, 'member', 'bob', 'bob', 'CZ', 1, 1, 0)`, col.Millis(now)),
			fmt.Sprintf(`INSERT INTO profiles (account_id, born, full_name) VALUES (2, '%d-01-01', ''), (1, '', 'Žofie Tajná')`, now.Year()-9),
			`DELETE FROM profiles WHERE account_id = 1`,
			fmt.Sprintf(`INSERT INTO letters VALUES (1, 1, 'Tajná', '', %d, 1), (2, 1, 'Kept', '', %[1]d, 1)`, col.Millis(now)),
			`INSERT INTO deliveries VALUES (2, 1, 0, 1), (2, 2, 0, 0)`,
			`INSERT INTO reports (reporter_id, accused_id, reason, place, game_code, chat, created_at) VALUES
				(2, 1, 'ŽOFIE is rude.', '', '', '[{"nick":"Žofie"},{"nick":"bob","text":"Why, Žofie?"}]', 1)`)
		bob, err := users.ByNick(ctx, s, "bob")
		testenv.Check(t, err)
		profile, err := users.ProfileOf(ctx, s, bob.ID)
		testenv.Check(t, err)
		wantSame(t, "the child", fmt.Sprint(bob.Child, bob.Country, bob.Seen.IsZero(), profile.Country), "truetrueCZ")
		wantSame(t, "letters and deliveries", dbtest.CountRows(t, s, "letters")+dbtest.CountRows(t, s, "deliveries"), 2)

		testenv.Check(t, upkeep.Run(ctx, s, now))
		wantStruck(t, s, users.Account{ID: 1}, 1)
		dbtest.WantRefusal(t, users.CheckNick(ctx, s, "Žofie"), users.ErrNickTaken)
		if config.DSN == "" {
			dbtest.WantUnreadable(t, config.Dir, "Žofie", "Tajná")
		}
	})
}

func exportThenDelete(t *testing.T, s *store.Store, ann, bob users.Account) {
	ctx, start, photo := t.Context(), s.Now(), []byte{0xff, 0xd8, 0}
	testenv.Check(t, users.SetPhoto(ctx, s, ann.ID, photo))
	testenv.Check(t, users.SetProfile(ctx, s, ann.ID, users.Profile{City: "Žďár", Country: "CZ"}))
	testenv.Check(t, social.SetContact(ctx, s, ann.ID, bob.ID, true))
	testenv.Check(t, social.SendLetter(ctx, s, ann.ID, []users.Account{bob}, "hello", "x"))
	var batch leases.Batch
	for range query.ListLimit + 1 {
		game := halltest.WonGame(ann, bob, start)
		game.Rated = false
		batch.Started, batch.Finished = append(batch.Started, game), append(batch.Finished, game)
	}
	halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), batch)

	var file bytes.Buffer
	testenv.Check(t, privacy.Export(ctx, s, ann.ID, &file))
	var data struct {
		Profile []struct {
			City string
			JPEG []byte
		}
		Sent  []struct{ Recipients string } `json:"letters_sent"`
		Games []struct {
			Black string
			Ended time.Time `json:"ended_at"`
		} `json:"games_opened"`
	}
	testenv.Check(t, json.Unmarshal(file.Bytes(), &data))
	if data.Profile[0].City != "Žďár" || !bytes.Equal(data.Profile[0].JPEG, photo) || data.Sent[0].Recipients != bob.Nick ||
		len(data.Games) != query.ListLimit+1 || data.Games[0].Black != ann.Nick || !data.Games[0].Ended.Equal(start) {
		t.Errorf("exported %.2000s", file.Bytes())
	}

	testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))
	for _, table := range []string{"profiles", "photos", "contacts"} {
		if n := dbtest.CountRows(t, s, fmt.Sprint(table, " WHERE account_id = ", ann.ID)); n != 0 {
			t.Errorf("%s keeps %d rows", table, n)
		}
	}
}
