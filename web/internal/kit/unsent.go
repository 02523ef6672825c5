package kit

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// cameFromField stands in for the Referer of a form that is sent again from another page.
const cameFromField = "came-from"

// passwordFields are the names of the inputs whose values no page may hold.
var passwordFields = []string{"password", "current"}

// Unsent is a form that could not be taken. It travels in the pages that follow, so the hall
// stores none of it. {{template "unsent" .}} shows its text, and "resend" offers to send it.
type Unsent struct {
	Action string
	Fields url.Values
}

// unsent returns the form that a browser has posted from one of our pages, or nil.
func (r *Request) unsent() *Unsent {
	if !r.PostForm.Has(stampField) || slices.ContainsFunc(passwordFields, r.PostForm.Has) {
		return nil
	}
	fields := maps.Clone(r.PostForm)
	fields.Del(stampField)
	fields.Set(cameFromField, r.here())
	return &Unsent{LocalPath(r.URL.RequestURI()), fields}
}

// Text is what would be the most work to type again; empty if the form was only buttons and names.
func (u *Unsent) Text() string {
	const longestName = 20
	text := ""
	for name, values := range u.Fields {
		for _, value := range values {
			if name != cameFromField && len(value) > len(text) && (len(value) > longestName || strings.Contains(value, " ")) {
				text = value
			}
		}
	}
	return text
}

// Packed is the form as the value of one field.
func (u *Unsent) Packed() string {
	plain, _ := json.Marshal(u) // strings always encode
	return base64.RawURLEncoding.EncodeToString(plain)
}

// Unpack reads what Packed gave, and returns nil for anything else.
func Unpack(packed string) *Unsent {
	var u Unsent
	plain, err := base64.RawURLEncoding.DecodeString(packed)
	if err != nil || json.Unmarshal(plain, &u) != nil {
		return nil
	}
	u.Action = LocalPath(u.Action)
	return &u
}

// From is the page that the form was on.
func (u *Unsent) From() string { return LocalPath(u.Fields.Get(cameFromField)) }
