package store

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"
)

func TestSanctionsReachTheRoomAndTheAuditLog(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, lease := t.Context(), takeRoom(t, s, "hall")
		ann, mod := newMember(t, s, "Ann"), newMember(t, s, "Mod")
		session, err := s.StartSession(ctx, ann, "192.0.2.1")
		check(t, err)
		if err := s.Mute(ctx, Sanction{By: mod, Account: ann.ID, Until: Forever}); !errors.Is(err, ErrOutranked) {
			t.Errorf("a member mutes another: %v", err)
		}
		check(t, s.Appoint(ctx, 0, mod.ID, Moderator))
		staff, err := s.Staff(ctx)
		check(t, err)
		check(t, s.Mute(ctx, Sanction{By: staff[0], Account: ann.ID, Until: Forever}))
		check(t, s.Ban(ctx, Sanction{By: staff[0], Account: ann.ID, Until: Forever, Reason: "spam"}))
		check(t, s.ClearProfile(ctx, staff[0], ann.ID, ""))

		notices, _, err := lease.Poll(ctx)
		if err != nil || !slices.Contains(notices, Notice{Kind: NoticeAccount, Subject: ann.ID}) ||
			slices.Contains(notices, Notice{Kind: NoticeSessionEnded, Subject: session.ID}) || countRows(t, s, "sessions") != 0 {
			t.Errorf("%v, %v", notices, err)
		}
		if person, err := s.personByNick(ctx, "ann"); err != nil || !person.Banned || !person.MutedUntil.Equal(Forever) {
			t.Errorf("%+v, %v", person, err)
		}
		deeds, total, err := s.AuditLog(ctx, ann.ID, Span{1, 1})
		if err != nil || total != 3 || deeds[0].Action != "ban" || deeds[0].ActorNick != "Mod" || deeds[0].Detail != "spam" {
			t.Errorf("%+v of %d, %v", deeds, total, err)
		}
		sanctioned, _, err := s.Sanctioned(ctx, Span{Limit: 5})
		check(t, err)
		if found, _, err := s.SearchAccounts(ctx, "a", Span{Limit: 5}); err != nil || len(found) != 1 || !slices.Equal(found, sanctioned) {
			t.Errorf("found %v, sanctioned %v, %v", found, sanctioned, err)
		}
		if newest, err := s.NewestMembers(ctx, 5); err != nil || len(newest) != 1 {
			t.Errorf("the banned are among the newest: %v, %v", newest, err)
		}
	})
}

func TestReportsKeepTheirChatAndCannotFlood(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, ann, bob := t.Context(), newMember(t, s, "Ann"), newMember(t, s, "Bob")
		chat := []ChatLine{{At: fromMillis(1e12), Nick: "Bob", Text: `'"\ 😠`}}
		for range openReportsEach {
			check(t, s.SendReport(ctx, Report{Reporter: ann.ID, Accused: bob.ID, Reason: "bad \xff bytes", Chat: chat}))
		}
		reports, total, err := s.Reports(ctx, ReportsQuery{Span: Span{Limit: 1}})
		if err != nil || total != openReportsEach || !reflect.DeepEqual(reports[0].Chat, chat) {
			t.Fatalf("%+v of %d, %v", reports, total, err)
		}
		if err := s.SendReport(ctx, Report{Reporter: ann.ID, Accused: bob.ID}); !errors.Is(err, ErrTooSoon) {
			t.Errorf("one report too many: %v", err)
		}
		if err := s.CloseReport(ctx, bob, reports[0].ID, ""); !errors.Is(err, ErrOutranked) {
			t.Errorf("the accused closes it: %v", err)
		}
		check(t, s.CloseReport(ctx, ann, reports[0].ID, ""))
		if _, closed, err := s.Reports(ctx, ReportsQuery{Closed: true}); err != nil || closed != 1 {
			t.Errorf("%d closed, %v", closed, err)
		}
	})
}

func TestFarmingIsToldFromRivalry(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, now := t.Context(), time.Now()
		ann, rival, pupil, twin := newMember(t, s, "Ann"), newMember(t, s, "Rival"), newMember(t, s, "Pupil"), newMember(t, s, "Twin")
		var games []Game
		for i := range 8 {
			fought := []Game{wonGame(ann, rival, now), wonGame(rival, ann, now), wonGame(pupil, ann, now)}
			for _, game := range fought {
				game.Moves = slices.Repeat(game.Moves, 3)
				games = append(games, game)
			}
			games = append(games, wonGame(ann, twin, now.AddDate(0, 0, -14*i))) // three are recent
		}
		commitBatch(t, takeRoom(t, s, "hall"), Batch{Finished: games})
		for _, account := range []Account{ann, twin} {
			_, err := s.StartSession(ctx, account, "192.0.2.1")
			check(t, err)
		}
		want := []Suspects{
			{[2]string{"Ann", "Twin"}, [2]int{3, 0}, 3, 3, true},
			{[2]string{"Ann", "Pupil"}, [2]int{0, 8}, 8, 0, false},
		}
		for account, want := range map[int64][]Suspects{0: want, twin.ID: want[:1], rival.ID: nil} {
			if got, err := s.Farming(ctx, account); err != nil || !slices.Equal(got, want) {
				t.Errorf("account %d: %+v, %v", account, got, err)
			}
		}
		if logins, err := s.LoginsFrom(ctx, "192.0.2.1"); err != nil || len(logins) != 2 || logins[0].Nick != "Twin" {
			t.Errorf("%v, %v", logins, err)
		}
	})
}

func TestAnArticlesAddressIsItsOwn(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, news := t.Context(), Article{Kind: NewsArticle, Slug: "cup", Title: "Cup"}
		check(t, s.SaveArticle(ctx, 0, news))
		if err := s.SaveArticle(ctx, 0, news); !errors.Is(err, ErrSlugTaken) {
			t.Errorf("the same address again: %v", err)
		}
		news, err := s.Article(ctx, NewsArticle, "cup")
		check(t, err)
		for want := range 2 {
			if _, published, err := s.Articles(ctx, NewsArticle, Span{Limit: 5}); err != nil || published != want {
				t.Errorf("%d published, %v", published, err)
			}
			news.Published = time.Now()
			check(t, s.SaveArticle(ctx, 0, news))
		}
	})
}
