package locale

import (
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// notCountries are the region codes that ISO 3166 has withdrawn or only reserves.
const notCountries = "AC AN BU CP CS CT DD DG DY EA EZ FQ FX HV IC JT MI NH NQ NT PC PU PZ RH SU TA TP UK UN VD WK YD YU ZR"

// Country is a country in one language.
type Country struct {
	Code string
	Name string
}

// Country names the country of an ISO 3166 code; it is empty for any other text.
func (l *Locale) Country(code string) string {
	region, err := language.ParseRegion(code)
	if err != nil || region.String() != code || !region.IsCountry() || strings.Contains(notCountries, code) {
		return ""
	}
	return display.Regions(l.tag).Name(region)
}

// Countries lists every country in the language's alphabetical order.
func (l *Locale) Countries() []Country { return l.countries() }

func (l *Locale) listCountries() []Country {
	var all []Country
	for first := 'A'; first <= 'Z'; first++ {
		for second := 'A'; second <= 'Z'; second++ {
			code := string([]rune{first, second})
			if name := l.Country(code); name != "" {
				all = append(all, Country{code, name})
			}
		}
	}
	alphabet := collate.New(l.tag)
	slices.SortFunc(all, func(a, b Country) int { return alphabet.CompareString(a.Name, b.Name) })
	return all
}
