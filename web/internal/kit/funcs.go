package kit

import (
	"fmt"
	"html/template"
	"time"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/web/internal/diagram"
	"github.com/herna-hall/herna/web/internal/markdown"
)

// templateFuncs are the functions of every template. Times are shown in the hall's zone.
func (s *Site) templateFuncs(l *locale.Locale) template.FuncMap {
	return template.FuncMap{
		"t":         l.T,
		"name":      l.NameOf,
		"number":    l.Number,
		"duration":  l.Duration,
		"country":   l.Country,
		"date":      func(t time.Time) string { return l.Date(t.In(s.Zone)) },
		"datetime":  func(t time.Time) string { return l.DateTime(t.In(s.Zone)) + t.In(s.Zone).Format(" MST") },
		"month":     func(t time.Time) string { return l.Month(t.In(s.Zone)) },
		"ago":       func(t time.Time) string { return l.Ago(t.In(s.Zone), time.Now()) },
		"hall":      s.Hall,
		"markdown":  markdown.HTML,
		"asset":     s.Asset,
		"playerURL": PlayerURL,
		"player":    playerLink,
		"rating":    ratingMark,
		"flag":      func(code string) template.HTML { return flag(code, l.Country(code)) },
		"diagram":   diagram.SVG,
		"option":    func(name string, value any) string { return optionValue(l, name, value) },
		"add":       func(a, b int) int { return a + b },
	}
}

// optionValue words the value of a game's option. A number needs no message.
func optionValue(l *locale.Locale, name string, value any) string {
	if yes, is := value.(bool); is {
		return l.T(map[bool]string{true: "common.yes", false: "common.no"}[yes])
	}
	return l.NameOf("game.option."+name, fmt.Sprint(value))
}

func playerLink(nick string) template.HTML {
	escape := template.HTMLEscapeString
	//nolint:gosec // both values are escaped
	return template.HTML(`<a class="nick" href="` + escape(PlayerURL(nick)) + `">` + escape(nick) + `</a>`)
}

// ratingMark shows a rating in its band's colour, and a dash for 0, which is none.
func ratingMark(rating int) template.HTML {
	if rating == 0 {
		return `<span class="muted">–</span>`
	}
	band := min(max((rating-1000)/200, 0), 5)
	//nolint:gosec // numbers only
	return template.HTML(fmt.Sprintf(`<span class="rating rating-%d">%d</span>`, band, rating))
}

// flag shows a country by its code, since many systems cannot draw the emoji of flags.
func flag(code, name string) template.HTML {
	if name == "" {
		return ""
	}
	//nolint:gosec // a code that has a name is two capitals, and the name is escaped
	return template.HTML(fmt.Sprintf(`<abbr class="flag" title="%s">%s</abbr>`, template.HTMLEscapeString(name), code))
}
