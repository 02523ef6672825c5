package schools

import (
	"crypto/rand"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/spreadsheet"
)

// badLine is what is wrong with a line of a list.
type badLine struct {
	line int
	key  string
}

func (b badLine) Error() string { return b.key }

// numbering is what a class register or a word processor puts before a name.
var numbering = regexp.MustCompile(`^(\d+[.)]\s*|\d+\s+|[-•*]\s+)`)

// readNames reads one pupil a line, typed or pasted from a spreadsheet. It leaves out those who are in the group already.
func readNames(list string, enrolled []schools.Pupil) (pupils []schools.Pupil, err error) {
	for i, line := range strings.Split(list, "\n") {
		name := numbering.ReplaceAllString(spreadsheet.Tidy(strings.NewReplacer(";", " ", `"`, "").Replace(line)), "")
		same := func(p schools.Pupil) bool { return strings.EqualFold(p.Name, name) }
		switch {
		case name == "" || slices.ContainsFunc(enrolled, same):
		case kit.Longer(name, schools.LongestName):
			return nil, badLine{i + 1, "members.bad-name"}
		case slices.ContainsFunc(pupils, same):
			return nil, badLine{i + 1, "school.name-twice"}
		case len(enrolled)+len(pupils) == schools.MostPupils:
			return nil, schools.ErrFull
		default:
			pupils = append(pupils, schools.Pupil{Name: name})
		}
	}
	return pupils, nil
}

// newPassword has 37 bits, in characters that a child cannot mistake for each other and that spell no word.
func newPassword() string {
	const alphabet, length = "bcdfghjkmnprstvwxz2345679", 8
	var chosen []byte
	for random := make([]byte, 1); len(chosen) < length; {
		_, _ = rand.Read(random) // documented never to fail
		if at := int(random[0] % 32); at < len(alphabet) {
			chosen = append(chosen, alphabet[at])
		}
	}
	return string(chosen)
}
