// Command wiregen prints the protocol's JSON types as TypeScript, for the browser client. `make wire` runs it.
package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
)

// Row stands for the type parameter of wire.Page.
type Row struct{}

// structs are the types to print. Those that they mention join the list.
var structs = []reflect.Type{
	reflect.TypeFor[games.Catalogue](),
	reflect.TypeFor[wire.Ticket](),
	reflect.TypeFor[wire.Welcome](),
	reflect.TypeFor[wire.Pulse](),
	reflect.TypeFor[wire.Table](),
	reflect.TypeFor[wire.Private](),
	reflect.TypeFor[wire.Foresight](),
	reflect.TypeFor[wire.NextGame](),
	reflect.TypeFor[wire.Notice](),
	reflect.TypeFor[wire.Lobby](),
	reflect.TypeFor[wire.Page[Row]](),
	reflect.TypeFor[wire.EventNews](),
	reflect.TypeFor[wire.Seeks](),
	reflect.TypeFor[wire.Challenged](),
	reflect.TypeFor[wire.Challenges](),
}

// special types go by another name in the client, or write their own JSON.
var special = map[reflect.Type]string{
	reflect.TypeFor[game.Options]():   "Record<string, string | number | boolean>",
	reflect.TypeFor[any]():            "(string | number | boolean)",
	reflect.TypeFor[wire.Table]():     "Snapshot",
	reflect.TypeFor[wire.Lobby]():     "LobbyNews",
	reflect.TypeFor[wire.Page[Row]](): "Page<Row>",
	reflect.TypeFor[Row]():            "Row",
}

func main() {
	fmt.Print("// Code generated from internal/protocol/wire and internal/game by `make wire`. DO NOT EDIT.\n\n")
	fmt.Printf("export const NAMESPACE = %q;\n", wire.Namespace)
	fmt.Printf("export const MAX_CHAT_LENGTH = %d;\n", wire.MaxChatRunes)
	fmt.Printf("export const MAX_NOTES_LENGTH = %d;\n", wire.MaxNotesRunes)
	fmt.Printf("export const MAX_CONDITIONS = %d;\n", wire.MaxConditions)
	fmt.Printf("export const MAX_CONDITION_LENGTH = %d;\n", wire.MaxConditionLength)
	fmt.Printf("export const CLOCK_MOVES = %d;\n", wire.ClockMoves)
	fmt.Printf("export const PASS = %q;\n", game.Pass)
	fmt.Printf("export const LEVELS = %d;\n", game.Levels)
	fmt.Printf("export const START_RATING = %d;\n", rating.Start)
	for i := 0; i < len(structs); i++ { //nolint:intrange // the list grows meanwhile
		printInterface(structs[i])
	}
}

func printInterface(t reflect.Type) {
	var embedded []string
	var body strings.Builder
	for field := range t.Fields() {
		name, flags, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case !field.IsExported() || name == "-":
		case field.Anonymous:
			embedded = append(embedded, typeOf(field.Type))
		case strings.Contains(flags, "omit"):
			fmt.Fprintf(&body, "  %s?: %s;\n", name, strings.TrimSuffix(typeOfField(field), " | null"))
		default:
			fmt.Fprintf(&body, "  %s: %s;\n", name, typeOfField(field))
		}
	}
	head := typeOf(t)
	if len(embedded) > 0 {
		head += " extends " + strings.Join(embedded, ", ")
	}
	fmt.Printf("\nexport interface %s {\n%s}\n", head, &body)
}

// typeOfField heeds a ts tag, which says more than the Go type: the values of a string, or that a slice may be nil.
func typeOfField(field reflect.StructField) string {
	if tag := field.Tag.Get("ts"); tag != "" {
		return strings.ReplaceAll(tag, "'", `"`)
	}
	return typeOf(field.Type)
}

func typeOf(t reflect.Type) string {
	if name, found := special[t]; found {
		return name
	}
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Float64:
		return "number"
	case reflect.Pointer:
		return typeOf(t.Elem()) + " | null"
	case reflect.Map:
		return "Record<string, " + typeOf(t.Elem()) + ">"
	case reflect.Slice, reflect.Array:
		if t.Elem().Kind() == reflect.Pointer {
			return "(" + typeOf(t.Elem()) + ")[]"
		}
		return typeOf(t.Elem()) + "[]"
	case reflect.Struct:
		if !slices.Contains(structs, t) {
			structs = append(structs, t)
		}
		return t.Name()
	}
	panic("wiregen has no TypeScript for " + t.String())
}
