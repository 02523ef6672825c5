package moderation

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

func TestSanctionsReachTheRoomAndTheAuditLog(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, lease := t.Context(), halltest.TakeRoom(t, s, "hall")
		ann, mod := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Mod")
		session, err := users.StartSession(ctx, s, ann, "192.0.2.1")
		testenv.Check(t, err)
		if err := Mute(ctx, s, Sanction{By: mod, Account: ann.ID, Until: users.Forever}); !errors.Is(err, ErrOutranked) {
			t.Errorf("a member mutes another: %v", err)
		}
		testenv.Check(t, Appoint(ctx, s, 0, mod.ID, users.Moderator))
		staff, err := Staff(ctx, s)
		testenv.Check(t, err)
		testenv.Check(t, Mute(ctx, s, Sanction{By: staff[0], Account: ann.ID, Until: users.Forever, Reason: "rude"}))
		testenv.Check(t, Ban(ctx, s, Sanction{By: staff[0], Account: ann.ID, Until: users.Forever, Reason: "spam"}))
		testenv.Check(t, ClearProfile(ctx, s, staff[0], ann.ID, ""))

		notices, _, err := lease.Poll(ctx)
		if err != nil || !slices.Contains(notices, store.Notice{Kind: store.NoticeAccount, Subject: ann.ID}) ||
			slices.Contains(notices, store.Notice{Kind: store.NoticeSessionEnded, Subject: session.ID}) || dbtest.CountRows(t, s, "sessions") != 0 {
			t.Errorf("%v, %v", notices, err)
		}
		people, err := users.People(ctx, s, []int64{ann.ID})
		if person := people[ann.ID]; err != nil || !person.Banned || !person.MutedUntil.Equal(users.Forever) ||
			!person.BannedUntil.Equal(users.Forever) || person.MuteReason != "rude" || person.BanReason != "spam" {
			t.Errorf("%+v, %v", person, err)
		}
		deeds, total, err := audit.Log(ctx, s, ann.ID, store.Span{Offset: 1, Limit: 1})
		if err != nil || total != 3 || deeds[0].Action != "ban" || deeds[0].ActorNick != "Mod" || deeds[0].Detail != "spam" {
			t.Errorf("%+v of %d, %v", deeds, total, err)
		}
		sanctioned, _, err := Sanctioned(ctx, s, store.Span{Limit: 5})
		testenv.Check(t, err)
		if found, _, err := users.Search(ctx, s, "a", store.Span{Limit: 5}); err != nil || len(found) != 1 || !slices.Equal(found, sanctioned) {
			t.Errorf("found %v, sanctioned %v, %v", found, sanctioned, err)
		}
		if newest, err := users.NewestMembers(ctx, s, 5); err != nil || len(newest) != 1 {
			t.Errorf("the banned are among the newest: %v, %v", newest, err)
		}
	})
}

func TestReportsKeepTheirChatAndCannotFlood(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann, bob := t.Context(), halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		chat := []social.ChatLine{{At: col.FromMillis(1e12), Nick: "Bob", Text: `'"\ 😠`}}
		for range openReportsEach {
			testenv.Check(t, SendReport(ctx, s, Report{Reporter: ann.ID, Accused: bob.ID, Reason: "bad \xff bytes", Chat: chat}))
		}
		reports, total, err := Reports(ctx, s, ReportsQuery{Span: store.Span{Limit: 1}})
		if err != nil || total != openReportsEach || !reflect.DeepEqual(reports[0].Chat, chat) {
			t.Fatalf("%+v of %d, %v", reports, total, err)
		}
		if err := SendReport(ctx, s, Report{Reporter: ann.ID, Accused: bob.ID}); !errors.Is(err, social.ErrTooSoon) {
			t.Errorf("one report too many: %v", err)
		}
		if err := CloseReport(ctx, s, bob, reports[0].ID, ""); !errors.Is(err, ErrOutranked) {
			t.Errorf("the accused closes it: %v", err)
		}
		testenv.Check(t, CloseReport(ctx, s, ann, reports[0].ID, ""))
		if _, closed, err := Reports(ctx, s, ReportsQuery{Closed: true}); err != nil || closed != 1 {
			t.Errorf("%d closed, %v", closed, err)
		}
	})
}

func TestFarmingIsToldFromRivalry(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, now := t.Context(), time.Now()
		ann, rival, pupil, twin := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Rival"), halltest.NewMember(t, s, "Pupil"), halltest.NewMember(t, s, "Twin")
		var games []played.Game
		for i := range 8 {
			fought := []played.Game{halltest.WonGame(ann, rival, now), halltest.WonGame(rival, ann, now), halltest.WonGame(pupil, ann, now)}
			for _, game := range fought {
				game.Moves = slices.Repeat(game.Moves, 3)
				games = append(games, game)
			}
			games = append(games, halltest.WonGame(ann, twin, now.AddDate(0, 0, -14*i))) // three are recent
		}
		for i := range games {
			games[i].Quick = 9
		}
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: games})
		for _, account := range []users.Account{ann, twin} {
			_, err := users.StartSession(ctx, s, account, "192.0.2.1")
			testenv.Check(t, err)
		}
		want := []Suspects{
			{[2]string{"Ann", "Twin"}, [2]int{3, 0}, 3, 3, true},
			{[2]string{"Ann", "Pupil"}, [2]int{0, 8}, 8, 0, false},
		}
		for account, want := range map[int64][]Suspects{0: want, twin.ID: want[:1], rival.ID: nil} {
			if got, err := Farming(ctx, s, account); err != nil || !slices.Equal(got, want) {
				t.Errorf("account %d: %+v, %v", account, got, err)
			}
		}
		if logins, err := LoginsFrom(ctx, s, "192.0.2.1"); err != nil || len(logins) != 2 || logins[0].Nick != "Twin" {
			t.Errorf("%v, %v", logins, err)
		}
	})
}
