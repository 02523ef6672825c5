package locale

import (
	"encoding/json"
	"testing"
	"time"
)

func TestWording(t *testing.T) {
	en, cs := For("en"), For("cs")
	now := time.Date(2026, time.March, 7, 9, 5, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{en.T("nav.unread", "count", 1), "1 unread message"},
		{en.T("nav.unread", "count", int64(0)), "0 unread messages"},
		{cs.T("nav.unread", "count", 1), "1 nepřečtená zpráva"},
		{cs.T("nav.unread", "count", 3), "3 nepřečtené zprávy"},
		{cs.T("nav.unread", "count", 22), "22 nepřečtených zpráv"},
		{en.T("date.day-time", "date", "{time}", "time", "noon"), "{time}, noon"},
		{en.T("no.such-key"), "no.such-key"},
		{en.DateTime(now), "7 Mar 2026, 09:05"},
		{cs.Date(now), "7.\u00a03.\u00a02026"},
		{cs.Month(now), "březen 2026"},
		{cs.Ago(now.Add(-2*time.Hour), now), "před 2 hodinami"},
		{en.Ago(now.AddDate(0, -2, 0), now), "7 Jan 2026"},
		{en.Duration(125 * time.Second), "2 min 5 s"},
		{cs.Number(1234567), "1\u00a0234\u00a0567"},
		{cs.Country("PL"), "Polsko"},
		{en.Country("XX"), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTheBrowsersLanguageIsMatched(t *testing.T) {
	for header, want := range map[string]string{
		"": "en", "cs-CZ,cs;q=0.9,en;q=0.8": "cs", "de,pl;q=0.5,en;q=0.4": "pl", "en;q=0.2,hu": "hu",
		"zh-Hant-TW": "zh", "sk": "sk", "fr": "en", ";;;": "en",
	} {
		if got := Match(header).Code; got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}

func TestAMissingMessageFallsBackToEnglish(t *testing.T) {
	bare := &Locale{messages: catalogue{}, fallback: For("en")}
	if got := bare.T("nav.unread", "count", 1); got != "1 unread message" {
		t.Errorf("got %q", got)
	}
	data, err := bare.JSON([]string{"nav"})
	var got catalogue
	if err != nil || json.Unmarshal(data, &got) != nil {
		t.Fatalf("%s: %v", data, err)
	}
	if got["nav.play"][otherForm] != "Play" || len(got["nav.unread"]) != 2 || got["game.renju"] != nil {
		t.Errorf("a script would get %s", data)
	}
}
