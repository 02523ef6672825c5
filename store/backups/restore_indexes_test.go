package backups

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
)

func TestARestoreLeavesSQLiteItsIndexesAndItsLog(t *testing.T) {
	source := dbtest.Empty(t, "sqlite")
	halltest.NewMember(t, source, "Anna")
	halltest.NewMember(t, source, "Petr")
	const schema = `SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL ORDER BY name`
	backup, config := backupOf(t, source.Config), store.Config{Dir: t.TempDir()}
	testenv.Check(t, Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{}))

	// Twins are noticed only when the index is built.
	unzip, err := gzip.NewReader(bytes.NewReader(backup))
	testenv.Check(t, err)
	plain, err := io.ReadAll(unzip)
	testenv.Check(t, err)
	twins := regexp.MustCompile(`"(Anna|Petr)","\w+"`).ReplaceAll(plain, []byte(`"Twin","twin"`))
	dbtest.WantAdvice(t, Restore(t.Context(), config, bytes.NewReader(twins), RestoreOptions{Replace: true}), "accounts", "nothing was loaded")

	dbtest.WantValues(t, config, `PRAGMA journal_mode`, "wal")
	dbtest.WantContents(t, config, dbtest.ContentsOf(t, source.Config))
	dbtest.WantAnswer(t, dbtest.Open(t, config), schema, dbtest.Answer(t, source.Reader, schema))
}
