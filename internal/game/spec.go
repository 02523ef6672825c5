package game

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Spec says which game is played. Copy it whole.
type Spec struct {
	Game    string  `json:"game"`
	Opening string  `json:"opening"`
	Options Options `json:"options,omitempty"`
}

// Option is a setting that only some games have, such as the size of the board.
type Option struct {
	Name   string `json:"name"`
	Values []any  `json:"values"` // strings, float64s or booleans; the first is the default
	// Unrated says that a game with any other value than the first cannot be rated.
	Unrated bool `json:"unrated,omitempty"`
	// Follows says that the first value stands for one that depends on the options before this one.
	Follows bool `json:"follows,omitempty"`
	// Fit, if set, checks a value in place of Values. It gives the one to keep, or nil.
	Fit func(value any, earlier map[string]any) any `json:"-"`
}

// Options is a JSON object with a value for each of a game's options. It is
// kept as text, so that a Spec can be compared and stored whole.
type Options string

// MarshalJSON writes the object itself.
func (o Options) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(o, "{}")), nil }

// UnmarshalJSON keeps any JSON; Complete checks it.
func (o *Options) UnmarshalJSON(data []byte) error {
	*o = Options(data)
	return nil
}

// Read fills a struct or a map with the options.
func (o Options) Read(into any) error { return json.Unmarshal([]byte(cmp.Or(o, "{}")), into) }

// Chosen gives each option's value by its name.
func (o Options) Chosen() (values map[string]any, err error) {
	err = o.Read(&values)
	return values, err
}

// BadSetting names a setting whose value is not on offer.
type BadSetting string

func (name BadSetting) Error() string { return fmt.Sprintf("no such %s is on offer", string(name)) }

// Complete checks a spec and fills in the defaults. An option may also be one
// of the fields of command, a JSON object or nil. Its error is a BadSetting.
func (info Info) Complete(s Spec, command []byte) (Spec, error) {
	s.Opening = cmp.Or(s.Opening, info.Openings[0])
	if !slices.Contains(info.Openings, s.Opening) {
		return s, BadSetting("opening")
	}
	var asked, beside map[string]any
	if s.Options.Read(&asked) != nil {
		return s, BadSetting("options")
	}
	if len(info.Options) > 0 {
		_ = json.Unmarshal(command, &beside) // without a command there are none
	}
	chosen := map[string]any{}
	for _, option := range info.Options {
		value := cmp.Or(beside[option.Name], asked[option.Name], option.Values[0])
		if option.Fit != nil {
			value = option.Fit(value, chosen)
		}
		if value == nil || option.Fit == nil && !slices.Contains(option.Values, value) {
			return s, BadSetting(option.Name)
		}
		chosen[option.Name] = value
		delete(asked, option.Name)
	}
	if s.Options = ""; len(asked) > 0 {
		return s, BadSetting("options")
	}
	if len(chosen) > 0 {
		text, _ := json.Marshal(chosen) // with sorted names, so that equal options are equal text
		s.Options = Options(text)
	}
	return s, nil
}

// Ratable tells whether a game with a complete spec may be rated.
func (info Info) Ratable(s Spec) bool {
	chosen, _ := s.Options.Chosen() // Complete has written them
	return !slices.ContainsFunc(info.Options, func(o Option) bool { return o.Unrated && chosen[o.Name] != o.Values[0] })
}
