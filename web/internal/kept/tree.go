package kept

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/studytree"
)

const (
	longestLine                 = 2000
	smallestBoard, largestBoard = 5, 26
)

var (
	point  = regexp.MustCompile(`^[a-z][1-9]\d?$`)
	action = regexp.MustCompile(`^([a-z][1-9]\d?|pass|[a-z]{1,12}:[a-z0-9-]{1,12})$`)

	errBadTree = kit.Refuse(http.StatusBadRequest, "bad-analysis")
)

// tree is an analysis as the boards hold it: where it starts, and its actions in depth-first order.
// Only its form is checked here, since a board rules on each line as it shows it.
type tree struct {
	Start  start                   `json:"start"`
	About  studytree.About         `json:"about"`
	Moves  []string                `json:"moves"`
	Depths []int                   `json:"depths"`
	Notes  map[int]studytree.Notes `json:"notes"` // by index in Moves, and -1 for the start
}

type start struct {
	Game    string       `json:"game"`
	Opening string       `json:"opening,omitempty"`
	Size    int          `json:"size"`
	Black   []string     `json:"black"`
	White   []string     `json:"white"`
	Next    string       `json:"next"`
	Options game.Options `json:"options,omitempty"`
	Record  string       `json:"record,omitempty"`
}

func allMatch(pattern *regexp.Regexp, words []string) bool {
	return words != nil && !slices.ContainsFunc(words, func(word string) bool { return !pattern.MatchString(word) })
}

func (s start) sound() bool {
	module, unknown := games.Find(s.Game)
	_, unreadable := s.Options.Chosen()
	return unknown == nil && unreadable == nil && module.Analysis != "" && (s.Opening == "" || slices.Contains(module.Openings, s.Opening)) &&
		s.Size >= smallestBoard && s.Size <= largestBoard && (s.Next == "black" || s.Next == "white") &&
		allMatch(point, s.Black) && allMatch(point, s.White)
}

func (t tree) sound() bool {
	deepest := 0
	for _, depth := range t.Depths {
		if depth < 0 || depth > deepest || depth >= longestLine {
			return false
		}
		deepest = depth + 1
	}
	for i, n := range t.Notes {
		if i < -1 || i >= len(t.Moves) || slices.ContainsFunc(n.Labels, func(label [2]string) bool { return !point.MatchString(label[0]) }) {
			return false
		}
	}
	return t.Start.sound() && allMatch(action, t.Moves) && t.Depths != nil && len(t.Depths) == len(t.Moves) && t.Notes != nil
}

// stored is the tree as the database holds it.
func (t tree) stored() (string, error) {
	if !t.sound() {
		return "", errBadTree
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // which would count each < as six bytes
	if err := encoder.Encode(t); err != nil {
		return "", err
	}
	if text.Len() > analyses.MostBytes {
		return "", kit.ErrTooLarge
	}
	return strings.TrimSpace(text.String()), nil
}

// wordsOf gives all that an author has written in an analysis, for a moderator to read.
func wordsOf(a analyses.Analysis) (string, error) {
	var t tree
	err := json.Unmarshal([]byte(a.Tree), &t)
	words := append([]string{a.Name, t.About.Title, t.About.Black, t.About.White, t.About.Event, t.About.Site, t.About.Date}, t.About.Dropped...)
	for _, i := range slices.Sorted(maps.Keys(t.Notes)) {
		var labels []string
		for _, label := range t.Notes[i].Labels {
			labels = append(labels, label[1])
		}
		words = append(words, t.Notes[i].Comment, strings.Join(labels, " "))
	}
	return strings.Join(slices.DeleteFunc(append(words, t.Start.Record), func(text string) bool { return text == "" }), "\n"), err
}
