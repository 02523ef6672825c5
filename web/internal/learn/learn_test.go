package learn

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestEveryGameAndOpeningHasItsPage(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	for _, language := range []string{"en", "cs"} {
		visitor.Header.Set("Accept-Language", language)
		check := func(path string) {
			_, content, _ := strings.Cut(visitor.Get(path).Want(http.StatusOK, `<svg class="diagram"`).Body, "<main")
			content, _, _ = strings.Cut(content, "</main>")
			if raw := regexp.MustCompile(`(learn|why)\.\S+|\{\w+\}`).FindString(content); raw != "" {
				t.Errorf("%s in %s shows %s", path, language, raw)
			}
		}
		check("/rules")
		for _, module := range games.All {
			check("/rules/" + module.Name)
			for _, opening := range module.Openings {
				check("/rules/" + module.Name + "/" + opening)
			}
		}
	}
	visitor.Get("/rules/chess").Want(http.StatusNotFound)
	visitor.Get("/rules/pente/swap2").Want(http.StatusNotFound)
}

func TestStepsComeFromTheRules(t *testing.T) {
	visitor := sitetest.New(t, Mount).Visitor()
	visitor.Get("/rules/gomoku/pro").Want(http.StatusOK, "2. The second player", "inside the central 3×3", "outside the central 5×5. From here play is free.")
	visitor.Get("/rules/gomoku/swap2").Want(http.StatusOK, "5. Whoever now has White", "6. The second player", "7. The first player")
	visitor.Get("/rules/renju/yamaguchi").Want(http.StatusOK, "from 1 to 12", "as were declared", "After g8, j8 may not be offered.")
	visitor.Get("/rules/renju/taraguchi-10").Want(http.StatusOK, "inside the central 9×9", "Offers 10 fifth moves")
	visitor.Get("/rules/renju").Want(http.StatusOK, "moves=h8h9i10\">D2 Keigetsu", "moves=h8i9f6\">I13 Suisei", "moves=h8i9i7\">I7 Hogetsu", "g8 would itself be a foul.")
}
