package members

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
	"github.com/herna-hall/herna/web/internal/spreadsheet"
)

// The limits of a list.
const (
	MostBytes   = 2 << 20
	mostMembers = 5000
)

// headings has, for each column, what people call it in the hall's languages. Its own name comes first.
var headings = [][]string{
	{"nick", "nickname", "username", "login", "přezdívka", "prezývka", "pseudonim", "becenév", "ник", "昵称"},
	{"rating", "elo", "overall", "hodnocení", "hodnotenie", "pontszám", "рейтинг", "等级分"},
	{"email", "mail", "emailaddress", "почта", "邮箱"},
	{"name", "fullname", "realname", "jméno", "meno", "imięinazwisko", "név", "имя", "姓名"},
	{"firstname", "givenname", "křestníjméno", "imię", "keresztnév"},
	{"surname", "lastname", "familyname", "příjmení", "priezvisko", "nazwisko", "vezetéknév", "фамилия"},
	{"country", "země", "stát", "krajina", "ország", "страна", "国家"},
}

// list is what a file holds.
type list struct {
	members  []imports.Member
	problems []problem
	ignored  []string // headings
}

// problem is what is wrong with a line, or on line 0 with the file.
type problem struct {
	line       int
	key, value string
}

// columnsOf says where each column is. Of two headings for one, the earlier in headings counts.
func columnsOf(header []string) map[string]int {
	plain := make([]string, len(header))
	for i, cell := range header {
		plain[i] = fold(cell)
	}
	columns := map[string]int{}
	for _, names := range headings {
		for _, name := range slices.Backward(names) {
			if at := slices.Index(plain, fold(name)); at >= 0 {
				columns[names[0]] = at
			}
		}
	}
	return columns
}

func isHeader(cells []string) bool {
	columns := columnsOf(cells)
	_, nick := columns["nick"]
	_, rating := columns["rating"]
	return nick && rating
}

// isSummary knows the label of a last row that would pass for a member with an average rating.
func isSummary(cell string) bool {
	return slices.Contains(strings.Fields("total sum average celkem soucet prumer spolu priemer razem srednia osszesen atlag итого среднее 合计 平均"), fold(cell))
}

func readList(file []byte, encoding string) (l list) {
	if len(file) > MostBytes {
		return list{problems: []problem{{key: "members.too-large"}}}
	}
	var header spreadsheet.Row
	var rows []spreadsheet.Row
	text, err := spreadsheet.Decode(file, encoding)
	if err == nil {
		header, rows, err = spreadsheet.Table(text, isHeader)
	}
	switch fault, damaged := errors.AsType[spreadsheet.Fault](err); {
	case damaged:
		return list{problems: []problem{{fault.Line, "sheet." + fault.Cause, encoding}}}
	case err != nil || len(rows) == 0:
		return list{problems: []problem{{key: "members.no-header"}}}
	case len(rows) > mostMembers:
		return list{problems: []problem{{key: "members.too-large"}}}
	}
	columns := columnsOf(header.Cells)
	l.checkHeader(header, columns)
	if last := rows[len(rows)-1]; slices.ContainsFunc(last.Cells[:min(len(last.Cells), columns["nick"]+1)], isSummary) {
		l.problems, rows = append(l.problems, problem{last.Line, "members.summary", ""}), rows[:len(rows)-1]
	}
	for _, row := range rows {
		if len(row.Cells) > len(header.Cells) {
			l.problems = append(l.problems, problem{row.Line, "members.extra-cell", row.Cells[len(row.Cells)-1]})
			continue
		}
		l.add(row, columns)
	}
	return l
}

func (l *list) checkHeader(header spreadsheet.Row, columns map[string]int) {
	used := map[int]bool{}
	for _, at := range columns {
		used[at] = true
	}
	for i, heading := range header.Cells {
		first := slices.IndexFunc(header.Cells, func(other string) bool { return fold(other) == fold(heading) })
		switch {
		case used[i] || heading == "":
		case used[first]:
			l.problems = append(l.problems, problem{header.Line, "members.column-twice", heading})
		default:
			l.ignored = append(l.ignored, heading)
		}
	}
}

func (l *list) add(row spreadsheet.Row, columns map[string]int) {
	cell := func(column string) string {
		if at, ok := columns[column]; ok && at < len(row.Cells) {
			return row.Cells[at]
		}
		return ""
	}
	check := func(column string, ok bool) {
		if !ok {
			l.problems = append(l.problems, problem{row.Line, "members.bad-" + column, cell(column)})
		}
	}
	m := imports.Member{Line: row.Line, Nick: cell("nick"), Name: fullName(cell("name"), cell("firstname"), cell("surname"))}
	var ok bool
	m.Rating, ok = parseRating(optional(cell("rating")))
	check("rating", ok)
	m.Email, ok = mailer.CleanAddress(strings.TrimPrefix(optional(cell("email")), "mailto:"))
	check("email", ok)
	check("name", !kit.Longer(m.Name, users.LongestName))
	m.Country, ok = parseCountry(optional(cell("country")))
	check("country", ok)
	l.members = append(l.members, m)
}

func refusalOf(step imports.Step) problem {
	if step.Outcome == imports.Repeated {
		return problem{step.Line, "members.repeated", strconv.Itoa(step.Earlier)}
	}
	return problem{step.Line, "members." + string(step.Outcome), step.Nick}
}
