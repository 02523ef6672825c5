package locale

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
)

// pluralForms are the forms that whole numbers take in a language, and "other".
func pluralForms(l *Locale) []string {
	names := map[plural.Form]string{
		plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: otherForm,
	}
	forms := map[string]bool{otherForm: true}
	for n := range 200 {
		forms[names[plural.Cardinal.MatchPlural(l.tag, n, 0, 0, 0, 0)]] = true
	}
	return slices.Sorted(maps.Keys(forms))
}

// placeholders leaves out {count}, which a form such as "a minute ago" may spell out.
func placeholders(text string, counted bool) []string {
	found := slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
	return slices.DeleteFunc(found, func(name string) bool { return counted && name == "{count}" })
}

func TestCompleteLanguagesHaveEveryMessage(t *testing.T) {
	for _, lang := range Languages {
		for key := range For("en").messages {
			if _, ok := For(lang.Code).messages[key]; lang.Complete && !ok {
				t.Errorf("%s lacks %s", lang.Code, key)
			}
		}
	}
}

func TestTranslationsAgreeWithEnglish(t *testing.T) {
	for _, lang := range Languages {
		l := For(lang.Code)
		forms := pluralForms(l)
		for key, translated := range l.messages {
			english, ok := For("en").messages[key]
			if !ok {
				t.Errorf("%s has %s, which English lacks", lang.Code, key)
				continue
			}
			counted := len(english) > 1 || len(translated) > 1
			for _, form := range forms {
				if translated[form] == "" && (counted || form == otherForm) {
					t.Errorf("%s: %s lacks the form %q", lang.Code, key, form)
				}
			}
			want := placeholders(english[otherForm], counted)
			for form, text := range translated {
				if got := placeholders(text, counted); !slices.Equal(got, want) {
					t.Errorf("%s: %s (%s) has the placeholders %v, want %v", lang.Code, key, form, got, want)
				}
			}
		}
	}
}

func TestEachKeyIsDefinedOnce(t *testing.T) {
	names, err := fs.Glob(files, "messages/*/*.json")
	if err != nil {
		t.Fatal(err)
	}
	definedIn := map[string]string{}
	for _, name := range names {
		code := path.Base(path.Dir(name))
		if !Known(code) {
			t.Errorf("%s belongs to no language in Languages", name)
		}
		part, err := readCatalogue(name)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for key := range part {
			if earlier, twice := definedIn[code+key]; twice {
				t.Errorf("%s is in both %s and %s", key, earlier, name)
			}
			definedIn[code+key] = name
		}
	}
}

// A key that is put together at run time is not seen here; the page tests look for those.
var keyUses = map[string]*regexp.Regexp{
	".html": regexp.MustCompile(`[{(]-? ?t "([\w.-]+)"`),
	".go":   regexp.MustCompile(`\.(?:T|Flash)\("([\w.-]+)"[,)]`),
	".ts":   regexp.MustCompile(`\bt\("([\w.-]+)"[,)]`),
	".tsx":  regexp.MustCompile(`\bt\("([\w.-]+)"[,)]`),
}

func TestEveryKeyInUseIsDefined(t *testing.T) {
	web := os.DirFS("../../../web")
	uses := 0
	err := fs.WalkDir(web, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		use := keyUses[path.Ext(name)]
		if err != nil || use == nil || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(web, name)
		for _, match := range use.FindAllSubmatch(source, -1) {
			uses++
			if key := string(match[1]); !For("en").Has(key) {
				t.Errorf("web/%s uses %s, which no catalogue defines", name, key)
			}
		}
		return err
	})
	if err != nil || uses == 0 {
		t.Fatalf("found %d uses: %v", uses, err)
	}
}
