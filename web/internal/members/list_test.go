package members

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/herna-hall/herna/internal/platform/locale"
)

func TestAListReadsAlikeHoweverItWasSaved(t *testing.T) {
	const clean = "nick,rating,email,name,country\nŽofie,1850,z@example.org,\"Malá, Žofie\",CZ\n007,,,,\n"
	central, _ := charmap.Windows1250.NewEncoder().String(clean)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	excel, _ := charmap.Windows1250.NewEncoder().String("Přezdívka;Jméno;Příjmení;ELO;E-mail;Země\r\nŽofie;Malá,;Žofie;1\u00a0849,60;z@example.org;Česko\r\n007;;;;;\r\n")
	for name, saved := range map[string][2]string{
		"clean":        {"utf-8", clean},
		"code page":    {"windows-1250", central},
		"plain Excel":  {"windows-1250", excel},
		"both names":   {"utf-8", "nick,rating,email,name,surname,country\nŽofie,1850,z@example.org,\"Malá, Žofie\",Žofie,CZ\n007"},
		"unicode text": {"utf-8", wide},
		"exponent":     {"utf-8", strings.Replace(clean, "1850", "1.850E+03", 1)},
		"old Mac":      {"utf-8", strings.ReplaceAll(clean, "\n", "\r")},
		"Czech Excel": {"utf-8", "\uFEFFsep=;\r\nČlenové, \"2031\";;\r\n;;\r\nč.;Země;Přezdívka;ELO;E-mail;Jméno;;\r\n" +
			"1;Česká republika; Žofie ;1\u00a0849,6;Z@Example.org;Malá,  Žofie;;\r\n;;;\r\n2;-;'007;0\r\n"},
		"tabs": {"utf-8", "Nick\tName\tRating\tEmail\tCountry\nZ\u030cofie\tMalá, Žofie\t1,850.00\tz@example.org\tcze\n" +
			"Nick\tName\tRating\tEmail\tCountry\n\"=\"\"007\"\"\"\t\tN/A"},
	} {
		list := readList([]byte(saved[1]), saved[0])
		for i := range list.members {
			list.members[i].Line = 0
		}
		if got := fmt.Sprint(list.members, list.problems); got != "[{0 Žofie Malá, Žofie z@example.org CZ 1850} {0 007    0}] []" {
			t.Errorf("%s: read as %s", name, got)
		}
	}
}

func TestWhatCannotBeReadIsNamedByLineAndCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                 "needs a row of headings",
		"nick,points\nAnn,1500":            "needs a row of headings",
		"nick,rating\nAnn,900\nPrůměr,900": "Line 3: This looks like a total",
		"PK\x03\x04":                       "This is a workbook",
		"nick,rating\nAnn,1\n\x8eofie,2":   "Line 3: This is not utf-8",
		"x\nnick,rating\n\"Ann,1\nBob,2":   "Line 3: A quotation mark",
		"nick,rating\n\nAnn,1,850":         "Line 3: “850” has no heading",
		"nick,rating,Rating\nAnn,900,1000": "Line 1: Two columns are called “Rating”",
		"nick;rating\nAnn;18,50":           "Line 2: “18,50” is no rating from 100 to 4000",
		"nick,rating,name,email\nAnn,900,\"a\nb\"\nBob,900,,b@": "Line 4: “b@” is not one e-mail",
		"nick,rating,country\nAnn,900,GER":                      "Line 2: “GER” is no country",
		"nick,rating\n" + strings.Repeat("Ann,900\n", 5001):     "may have 5000 members",
	} {
		got := word(readList([]byte(file), "utf-8").problems, locale.For("en"))
		if len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%.60q gives %q, want %q", file, got, want)
		}
	}
}
