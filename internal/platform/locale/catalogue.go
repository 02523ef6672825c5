package locale

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed messages
var files embed.FS

const otherForm = "other"

var placeholder = regexp.MustCompile(`\{\w+\}`)

// message is a text by plural form; a plain text is its "other" form alone.
type message map[string]string

type catalogue map[string]message

// UnmarshalJSON reads a text or an object of plural forms.
func (m *message) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*m = message{otherForm: text}
		return nil
	}
	return json.Unmarshal(data, (*map[string]string)(m))
}

// MarshalJSON writes what UnmarshalJSON reads.
func (m message) MarshalJSON() ([]byte, error) {
	if len(m) == 1 {
		return json.Marshal(m[otherForm])
	}
	return json.Marshal(map[string]string(m))
}

var locales = sync.OnceValue(func() map[string]*Locale {
	all := map[string]*Locale{}
	for _, lang := range Languages {
		l, err := load(lang)
		if err != nil {
			panic(err) // the catalogues are embedded, and the tests load them all
		}
		l.fallback = all[Languages[0].Code]
		all[lang.Code] = l
	}
	return all
})

func load(lang Language) (*Locale, error) {
	l := &Locale{Language: lang, tag: language.Make(lang.Code), messages: catalogue{}}
	l.countries = sync.OnceValue(l.listCountries)
	bundle := i18n.NewBundle(l.tag)
	names, err := fs.Glob(files, "messages/"+lang.Code+"/*.json")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		part, err := readCatalogue(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for key, m := range part {
			l.messages[key] = m
			err := bundle.AddMessages(l.tag, &i18n.Message{
				ID: key, One: m["one"], Few: m["few"], Many: m["many"], Other: m[otherForm],
			})
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", name, key, err)
			}
		}
	}
	l.plurals = i18n.NewLocalizer(bundle, lang.Code)
	return l, nil
}

func readCatalogue(name string) (catalogue, error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var part catalogue
	return part, json.Unmarshal(data, &part)
}

// JSON returns, for browser scripts, the messages whose keys begin with one of
// the prefixes and a dot, in the catalogues' own format.
func (l *Locale) JSON(prefixes []string) ([]byte, error) {
	chosen := catalogue{}
	for key := range For("").messages {
		if prefix, _, _ := strings.Cut(key, "."); slices.Contains(prefixes, prefix) {
			chosen[key] = l.holder(key).messages[key]
		}
	}
	return json.Marshal(chosen)
}
