// Package script reads migrations: their statements, and what those create.
package script

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/golang-migrate/migrate/v4/source"
)

// Migration is one file's statements.
type Migration struct {
	Version    int
	Statements []Statement
}

// Statement is SQL without its comments and its semicolon.
type Statement string

// Object is a table or a view.
type Object struct {
	Name    string
	View    bool
	Columns []string // of a table, as it is created
}

// Read returns a folder's migrations, in order.
func Read(files fs.FS, folder string) ([]Migration, error) {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return nil, err
	}
	var all []Migration
	for _, entry := range entries {
		name, err := source.Parse(entry.Name())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Name(), err)
		}
		text, err := fs.ReadFile(files, folder+"/"+entry.Name())
		if err != nil {
			return nil, err
		}
		all = append(all, Migration{int(name.Version), Split(string(text))})
	}
	slices.SortFunc(all, func(a, b Migration) int { return cmp.Compare(a.Version, b.Version) })
	return all, nil
}

// token matches a comment, something quoted, or a semicolon.
var token = regexp.MustCompile("(?s)--[^\n]*|/\\*.*?\\*/|'[^']*'|\"[^\"]*\"|`[^`]*`|;")

// Split cuts a script at its semicolons. A quote within a text must be doubled, as both databases allow.
func Split(text string) []Statement {
	var statements []Statement
	var current strings.Builder
	text += "\n;"
	from := 0
	for _, at := range token.FindAllStringIndex(text, -1) {
		current.WriteString(text[from:at[0]])
		from = at[1]
		switch text[at[0]] {
		case ';':
			if statement := strings.TrimSpace(current.String()); statement != "" {
				statements = append(statements, Statement(statement))
			}
			current.Reset()
		case '-', '/':
			current.WriteByte(' ')
		default:
			current.WriteString(text[at[0]:at[1]])
		}
	}
	return statements
}

var (
	creation  = regexp.MustCompile(`^CREATE [A-Z =]*?\b(TABLE|VIEW) (?:IF NOT EXISTS )?(\w+)`)
	column    = regexp.MustCompile(`(?m)^\s+([a-z]\w*) [A-Z]`)
	rowChange = regexp.MustCompile(`^(?:INSERT|UPDATE|DELETE|REPLACE|WITH)\b`)
	insertion = regexp.MustCompile(`^INSERT INTO (\w+)`)
)

// Creates returns the tables and views that the migration creates.
func (m Migration) Creates() []Object {
	var objects []Object
	for _, statement := range m.Statements {
		match := creation.FindStringSubmatch(string(statement))
		if match == nil {
			continue
		}
		object := Object{Name: match[2], View: match[1] == "VIEW"}
		if !object.View {
			for _, line := range column.FindAllStringSubmatch(string(statement), -1) {
				object.Columns = append(object.Columns, line[1])
			}
		}
		objects = append(objects, object)
	}
	return objects
}

// ChangesRows tells a statement that a transaction can hold from one that MySQL commits at once.
func (s Statement) ChangesRows() bool { return rowChange.MatchString(string(s)) }

// Fills returns the table that an INSERT adds to, and "" for any other statement.
func (s Statement) Fills() string {
	if match := insertion.FindStringSubmatch(string(s)); match != nil {
		return match[1]
	}
	return ""
}
