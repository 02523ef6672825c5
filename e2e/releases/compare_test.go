package releases

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// Values that time or chance decides are recorded as their type alone.
const (
	anyNumber = "<number>"
	anyText   = "<text>"
)

var varying = strings.Fields(`seq base step seqs clocks now at away code key token referee lobby
	starts due joined lastSeen seen started ended time month months duration seconds`)

// steady replaces the varying values within a decoded message. A point's "at" is kept.
func steady(value any, varies bool) any {
	switch v := value.(type) {
	case map[string]any:
		if v["full"] == nil {
			delete(v, "clocks") // an event has them only if a millisecond has passed
		}
		if prefs, ok := v["prefs"].(map[string]any); ok {
			delete(prefs, "last") // the first release keeps it only if it was stored before a stop
		}
		for name, field := range v {
			text, isText := field.(string)
			isPoint := name == "at" && isText && len(text) <= len("a10")
			v[name] = steady(field, varies || slices.Contains(varying, name) && !isPoint)
		}
	case []any:
		for i, item := range v {
			v[i] = steady(item, varies)
		}
	case float64:
		if varies {
			return anyNumber
		}
	case string:
		if varies && v != "" {
			return anyText
		}
	}
	return value
}

// recorded is a message as a transcript shows it.
func recorded(message []byte) string {
	var value any
	if json.Unmarshal(message, &value) != nil {
		return ""
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(steady(value, false)) // it was just decoded
	return strings.TrimSpace(line.String())
}

// keeps reports whether a line says all that a recorded one said, added fields aside.
func keeps(got, want string) bool {
	gotHead, gotBody, _ := strings.Cut(got, "{")
	wantHead, wantBody, hasBody := strings.Cut(want, "{")
	if strings.TrimSpace(gotHead) != strings.TrimSpace(wantHead) || !hasBody {
		return strings.TrimSpace(gotHead) == strings.TrimSpace(wantHead)
	}
	var g, w any
	return json.Unmarshal([]byte("{"+gotBody), &g) == nil && json.Unmarshal([]byte("{"+wantBody), &w) == nil && contains(g, w)
}

func contains(got, want any) bool {
	switch w := want.(type) {
	case map[string]any:
		g, ok := got.(map[string]any)
		for name, field := range w {
			if value, present := g[name]; !present || !contains(value, field) {
				return false
			}
		}
		return ok
	case []any:
		g, ok := got.([]any)
		return ok && slices.EqualFunc(g, w, contains)
	}
	return got == want
}

func TestOnlyAddedFieldsPassTheComparison(t *testing.T) {
	const want = `200 {"moves":["h8"],"seats":[{"nick":"Ann"},null],"seq":"<number>"}`
	for message, passes := range map[string]bool{
		`{"moves":["h8"],"seats":[{"nick":"Ann"},null],"seq":7}`:                       true,
		`{"moves":["h8"],"seats":[{"nick":"Ann","new":1},null],"seq":8,"new":{}}`:      true,
		`{"moves":["h8"],"seats":[{"nick":"Ann"},null],"seq":"7"}`:                     false,
		`{"moves":["h8"],"seats":[{"nick":"Ann"},null]}`:                               false,
		`{"moves":["h8","h9"],"seats":[{"nick":"Ann"},null],"seq":7}`:                  false,
		`{"moves":["h8"],"seats":[{"nick":"Bob"},null],"seq":7}`:                       false,
		`{"moves":["h8"],"seats":[{"nick":"Ann"},{"nick":"Bob"}],"seq":7,"new":false}`: false,
	} {
		if keeps("200 "+recorded([]byte(message)), want) != passes {
			t.Errorf("%s: want %v", message, passes)
		}
	}
	if keeps(`404 {"error":"x"}`, `200 {"error":"x"}`) {
		t.Error("another status passes")
	}
}
