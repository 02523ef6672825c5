package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// ErrGap says that an event does not follow the snapshot, which must be fetched anew.
var ErrGap = errors.New("an event was missed")

type patchField struct {
	name  string
	index []int
}

// patchFields maps the JSON names that an event may replace to their fields.
var patchFields, patchOrder = func() (map[string][]int, []patchField) {
	fields, order := map[string][]int{}, []patchField{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Table]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !slices.Contains([]string{"", "table", "seq", "step", "full"}, name) {
			fields[name], order = field.Index, append(order, patchField{name, field.Index})
		}
	}
	return fields, order
}()

// Diff writes the event that turns one snapshot into a later one, or returns
// nil if they differ in nothing but seq and running clocks.
func Diff(before, after *Table) []byte {
	out := bytes.NewBuffer(make([]byte, 0, 128))
	number := func(prefix string, n int64) {
		out.WriteString(prefix)
		out.Write(strconv.AppendInt(out.AvailableBuffer(), n, 10))
	}
	number(`{"table":`, int64(after.Table))
	number(`,"seq":`, after.Seq)
	number(`,"step":`, after.Step)
	if before.Seq != after.Seq-1 {
		number(`,"base":`, before.Seq)
	}
	changed := before.Step != after.Step || before.Seq < after.Seq-1
	old, now := reflect.ValueOf(before).Elem(), reflect.ValueOf(after).Elem()
	for _, field := range patchOrder {
		name, was, is := field.name, old.FieldByIndex(field.index), now.FieldByIndex(field.index)
		// Clocks go with every event, since a client counts from the moment it hears them.
		if sameField(was, is) && (name != "clocks" || after.Status != Playing || after.Clocks == nil) {
			continue
		}
		changed = changed || name != "clocks" || after.Status != Playing
		value := is.Addr().Interface()
		switch {
		case name == "moves" && len(before.Moves) < len(after.Moves) && slices.Equal(before.Moves, after.Moves[:len(before.Moves)]):
			name, value = "add", after.Moves[len(before.Moves):]
		case name == "stones" && strings.HasPrefix(after.Stones, before.Stones):
			name, value = "put", after.Stones[len(before.Stones):]
		}
		out.WriteString(`,"` + name + `":`)
		encodeTo(out, value)
	}
	if !changed {
		return nil
	}
	out.WriteByte('}')
	return out.Bytes()
}

// sameField knows the fields that every game has, since DeepEqual is slow.
func sameField(was, is reflect.Value) bool {
	if kind := was.Kind(); kind == reflect.String || kind == reflect.Bool || was.CanInt() {
		return was.Equal(is)
	}
	if was.IsZero() && is.IsZero() {
		return true
	}
	a, b := was.Addr().Interface(), is.Addr().Interface()
	switch a := a.(type) {
	case *Settings:
		return *a == *b.(*Settings)
	case *[]string:
		return slices.Equal(*a, *b.(*[]string)) && was.IsNil() == is.IsNil()
	case *[]int64:
		return slices.Equal(*a, *b.(*[]int64))
	case *[2]*Seat:
		return slices.EqualFunc(a[:], b.(*[2]*Seat)[:], func(x, y *Seat) bool { return x == y || x != nil && y != nil && *x == *y })
	}
	return reflect.DeepEqual(a, b)
}

// Apply brings the snapshot up to date with a table event or a later snapshot.
// It ignores what is older, and returns ErrGap if something was missed.
func (t *Table) Apply(event []byte) error {
	var head struct {
		Seq, Step int64
		Base      *int64
		Full      bool
		Add       []string
		Put       string
	}
	var fields map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(event, &head), json.Unmarshal(event, &fields)); err != nil {
		return err
	}
	base := head.Seq - 1
	if head.Base != nil {
		base = *head.Base
	}
	switch {
	case head.Full && head.Seq >= t.Seq:
		*t = Table{}
		return json.Unmarshal(event, t)
	case head.Seq <= t.Seq:
		return nil
	case base != t.Seq || fields["type"] != nil:
		return ErrGap
	}
	t.Seq, t.Step = head.Seq, head.Step
	t.Moves, t.Stones = append(slices.Clip(t.Moves), head.Add...), t.Stones+head.Put
	for name, raw := range fields {
		if index, known := patchFields[name]; known {
			field := reflect.ValueOf(t).Elem().FieldByIndex(index)
			field.SetZero()
			if err := json.Unmarshal(raw, field.Addr().Interface()); err != nil {
				return err
			}
		}
	}
	return nil
}
