package members

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/herna-hall/herna/internal/platform/locale"
)

// The range leaves "1,850" and "1.850" one reading each.
const lowestRating, highestRating = 100, 4000

// fold keeps a text's letters and digits, in lower case and without accents.
func fold(text string) string {
	return strings.Map(func(c rune) rune {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			return -1
		}
		return unicode.ToLower(c)
	}, norm.NFKD.String(text))
}

// optional takes the usual ways to write "none" for an empty cell.
func optional(cell string) string {
	if slices.Contains([]string{"-", "–", "—", "n/a", "#n/a", "null", `\n`}, strings.ToLower(cell)) {
		return ""
	}
	return cell
}

// fullName joins a name that is kept in two columns. A column called "name" may hold the first part, or both.
func fullName(name, first, surname string) string {
	name, surname = cmp.Or(optional(name), optional(first)), optional(surname)
	if name != surname && strings.Contains(" "+name+" ", " "+surname+" ") {
		return name
	}
	return strings.TrimSpace(name + " " + surname)
}

var number = regexp.MustCompile(`^\+?(?:([1-9])[ ,.'’](\d{3})|(\d+))(?:[.,](\d+))?([eE]\+?\d+)?$`)

// parseRating rounds to a whole point. An empty cell and 0 mean an unrated member.
func parseRating(cell string) (int, bool) {
	parts := number.FindStringSubmatch(norm.NFKC.String(cell))
	if parts == nil {
		return 0, cell == ""
	}
	digits := parts[1] + parts[2] + parts[3] + "." + parts[4]
	if parts[5] != "" { // 1.850E+03 has no thousands
		digits = strings.Replace(parts[0], ",", ".", 1)
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil || value < lowestRating || value > highestRating {
		return 0, err == nil && value == 0
	}
	return int(math.Round(value)), true
}

// parseCountry reads an ISO 3166 code of two or three letters, or a name in one of the hall's languages.
func parseCountry(cell string) (string, bool) {
	code := countries()[fold(cell)]
	return code, code != "" || cell == ""
}

var countries = sync.OnceValue(func() map[string]string {
	codes := map[string]string{"czechrepublic": "CZ", "ceskarepublika": "CZ", "slovenskarepublika": "SK", "uk": "GB"}
	for _, lang := range locale.Languages {
		for _, country := range locale.For(lang.Code).Countries() {
			for _, name := range []string{country.Name, country.Code, language.MustParseRegion(country.Code).ISO3()} {
				codes[fold(name)] = country.Code
			}
		}
	}
	return codes
})
