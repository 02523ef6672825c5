// Package locale holds the hall's words in every language it speaks.
//
// A catalogue is messages/<language>/<feature>.json: a flat object from keys to
// texts, or to one text for each plural form. Placeholders are written {name};
// the one called {count} also selects the plural form. Pages, mail and browser
// scripts all read the same catalogues.
package locale

import (
	"fmt"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

// Language is one language of the hall.
type Language struct {
	Code string
	Name string // in the language itself
	// Complete languages must have every message, or the tests fail. The others
	// fall back to English.
	Complete bool
}

// Languages lists the hall's languages, English first.
var Languages = []Language{
	{Code: "en", Name: "English", Complete: true},
	{Code: "cs", Name: "Čeština", Complete: true},
	{Code: "sk", Name: "Slovenčina", Complete: true},
	{Code: "pl", Name: "Polski", Complete: true},
	{Code: "hu", Name: "Magyar", Complete: true},
	{Code: "ru", Name: "Русский", Complete: true},
	{Code: "zh", Name: "中文", Complete: true},
}

// Locale speaks one language. It is safe for concurrent use.
type Locale struct {
	Language
	tag      language.Tag
	messages catalogue
	plurals  *i18n.Localizer
	fallback *Locale // nil for English

	countries func() []Country
}

// Known tells whether code names a language of the hall.
func Known(code string) bool { return locales()[code] != nil }

// For returns the locale of a language code, or English.
func For(code string) *Locale {
	if l := locales()[code]; l != nil {
		return l
	}
	return locales()[Languages[0].Code]
}

// Match returns the best locale for an Accept-Language header.
func Match(header string) *Locale {
	const longestHeader = 256
	wanted, _, _ := language.ParseAcceptLanguage(header[:min(len(header), longestHeader)])
	for _, tag := range wanted {
		base, _ := tag.Base()
		if code := base.String(); Known(code) {
			return For(code)
		}
	}
	return For("")
}

// Has tells whether key is defined, here or in English.
func (l *Locale) Has(key string) bool { return l.holder(key) != nil }

// T returns a message with its placeholders filled from pairs of names and
// values. An unknown key comes back as it is.
func (l *Locale) T(key string, pairs ...any) string {
	holder := l.holder(key)
	if holder == nil {
		return key
	}
	text := holder.form(key, pairs)
	if len(pairs) == 0 {
		return text
	}
	// One pass, so that braces in a value are never read as a placeholder.
	return placeholder.ReplaceAllStringFunc(text, func(braced string) string {
		if value, ok := lookup(pairs, strings.Trim(braced, "{}")); ok {
			return fmt.Sprint(value)
		}
		return braced
	})
}

func (l *Locale) holder(key string) *Locale {
	for ; l != nil; l = l.fallback {
		if _, ok := l.messages[key]; ok {
			return l
		}
	}
	return nil
}

func (l *Locale) form(key string, pairs []any) string {
	forms := l.messages[key]
	count, counted := lookup(pairs, "count")
	if len(forms) == 1 || !counted {
		return forms[otherForm]
	}
	text, err := l.plurals.Localize(&i18n.LocalizeConfig{
		MessageID:      key,
		PluralCount:    fmt.Sprint(count),
		TemplateParser: template.IdentityParser{},
	})
	if err != nil {
		return forms[otherForm]
	}
	return text
}

func lookup(pairs []any, name string) (any, bool) {
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i] == name {
			return pairs[i+1], true
		}
	}
	return nil, false
}
