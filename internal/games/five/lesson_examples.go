package five

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// An example is a position, with a move to play in it or a point to ask about.
// Its caption is the message "learn.example." + key.
type example struct {
	key          string
	black, white string
	whiteNext    bool
	play, ask    string
	want         string // the ruling that the caption speaks of, which a test checks
}

type chapter struct {
	key      string
	examples []example
}

var (
	fiveWins     = example{key: "five", black: "f6 g7 h8 i9 h6", white: "g8 h7 i7 e5 h9", play: "j10", want: "five"}
	sixPlaysOn   = example{key: "six-plays-on", black: "e8 f8 g8 i8 j8", white: "f7 g9 h7 i9 h10", play: "h8"}
	sixWins      = example{key: "six-wins", black: sixPlaysOn.black, white: sixPlaysOn.white, play: "h8", want: "five"}
	whiteSixWins = example{key: "white-six", black: sixPlaysOn.white + " j6", white: sixPlaysOn.black, whiteNext: true, play: "h8", want: "five"}
	doubleThree  = example{key: "double-three", black: "f8 g8 h9 h10", white: "g9 i9 f7 g11", ask: "h8", want: rules.DoubleThree}
	capture      = example{key: "capture", black: "i10 j11", white: "j10 k10", play: "l10", want: "taken"}
)

// emblems stand for the games on the overview.
var emblems = map[rules.Variant]example{rules.Gomoku: fiveWins, rules.Freestyle: sixWins, rules.Renju: doubleThree, rules.Pente: capture}

var chapters = map[rules.Variant][]chapter{
	rules.Gomoku:    {{"play", []example{fiveWins, sixPlaysOn}}},
	rules.Freestyle: {{"play", []example{fiveWins, sixWins}}},
	rules.Renju: {
		{"play", []example{fiveWins, whiteSixWins}},
		{"fouls", []example{
			{key: "overline", black: sixPlaysOn.black, white: sixPlaysOn.white, ask: "h8", want: rules.Overline},
			{key: "double-four", black: "e8 f8 g8 h9 h10 h11", white: "d8 h12 g9 f7 i9 g10", ask: "h8", want: rules.DoubleFour},
			{key: "double-four-line", black: "e8 g8 i8 k8", white: "f7 g9 i7 j9", ask: "h8", want: rules.DoubleFour},
			doubleThree,
		}},
		{"allowed", []example{
			{key: "four-three", black: "e8 f8 g8 h9 h10", white: "d8 g9 f7 i9 g11", ask: "h8"},
			{key: "five-first", black: "f8 g8 i8 j8 h9 h10 g7 f6", white: "e8 g9 i7 j9 h6 f10 j6 i11", ask: "h8"},
			{key: "false-white", black: "g8 i8 h9 h10", white: "e8 k8 g9 i7", ask: "h8"},
			{key: "false-overline", black: "d8 g8 i8 l8 h9 h10", white: "g9 i7 f6 j10 k6 e10", ask: "h8"},
			{key: "false-foul", black: "f8 i8 h9 h10 g5 g6 g7", white: "g4 f6 h6 i7 j10 f10 k6", ask: "h8"},
			{key: "false-five", black: "f8 i8 h9 h10 g4 g5 g6 g7", white: "g3 f6 h6 i7 j10 f10 k6 i4", ask: "h8"},
		}},
	},
	rules.Pente: {
		{"play", []example{{key: "pente-five", black: "h8 i9 j10 k11 j8", white: "i10 j9 k9 g7 j11", play: "l12", want: "five"}}},
		{"captures", []example{
			capture,
			{key: "capture-two", black: "g10 j13 k9 l11", white: "h10 i10 j11 j12", play: "j10", want: "taken"},
			{key: "capture-safe", black: "h10 k10 j12", white: "i10 k11", whiteNext: true, play: "j10"},
			{key: "capture-three", black: "h10 j11 i8", white: "i10 j10 k10", play: "l10"},
		}},
	},
}

// A demonstration plays an opening: its first actions, then each way it can go on.
type demonstration struct {
	actions  string
	branches []branch
}

func (d demonstration) hasOffers() bool {
	offers := func(b branch) bool { return strings.Contains(b.actions, "offer:") }
	return offers(branch{actions: d.actions}) || slices.ContainsFunc(d.branches, offers)
}

// A branch's heading is the message "learn.branch." + key.
type branch struct{ key, actions string }

const fiveOffers = "offer:i7 offer:g9 offer:j9 offer:g7 offer:k8 "

var demonstrations = map[rules.Opening]demonstration{
	rules.Pro:        {actions: "h8 i9 k7"},
	rules.Tournament: {actions: "j10 k11 m10"},
	rules.Swap:       {actions: "g7 h9 j8 choose:white i8"},
	rules.Swap2: {"g7 h9 j8", []branch{
		{"colour", "choose:black i8"},
		{"add-two", "choose:add-two i6 f10 choose:white h7"},
	}},
	rules.RIF:       {actions: "h8 h9 h10 choose:white h7 offer:i9 offer:j8 pick:j8 i9"},
	rules.Yamaguchi: {actions: "h8 h9 h10 declare:3 choose:black h7 offer:i9 offer:j8 offer:g6 pick:j8 i9"},
	rules.Soosorv4:  {actions: "h8 h9 h10 choose:white h7 declare:3 choose:black offer:i9 offer:j8 offer:g6 pick:j8 i9"},
	rules.Soosorv8:  {actions: "h8 i9 j8 choose:white i8 declare:5 choose:white " + fiveOffers + "pick:g9 h7"},
	rules.Taraguchi5: {taraguchiStart, []branch{
		taraguchiStone, {"offers", "choose:offer " + fiveOffers + "pick:g9 h7"},
	}},
	rules.Taraguchi10: {taraguchiStart, []branch{
		taraguchiStone, {"offers", "choose:offer " + fiveOffers + "offer:i10 offer:h10 offer:j7 offer:h6 offer:f8 pick:g9 h7"},
	}},
}

const taraguchiStart = "h8 choose:white i9 choose:black j8 choose:black i8"

var taraguchiStone = branch{"stone", "choose:black i7 choose:white g9"}
