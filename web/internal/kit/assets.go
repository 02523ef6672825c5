package kit

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/herna-hall/herna/internal/platform/locale"
)

// contentTypes is our own table because the system's can be wrong, as Windows' often is for scripts.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".json": "application/json",
	".svg": "image/svg+xml", ".png": "image/png",
}

// asset is a file that does not change while the process runs.
type asset struct {
	body        []byte
	contentType string
	version     string
	gzipped     func() []byte
}

// assets are by their path below /static/.
type assets struct{ sync.Map }

func (a *assets) add(name string, body []byte) {
	sum := sha256.Sum256(body)
	contentType := contentTypes[path.Ext(name)]
	if contentType == "" {
		contentType = http.DetectContentType(body)
	}
	a.Store(name, &asset{
		body: body, contentType: contentType, version: hex.EncodeToString(sum[:6]),
		// Static files wait for no turn, so each is compressed only once.
		gzipped: sync.OnceValue(func() []byte {
			var packed bytes.Buffer
			writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // fails only on a wrong level
			_, _ = writer.Write(body)
			_ = writer.Close()
			return packed.Bytes()
		}),
	})
}

func (a *assets) get(name string) *asset {
	found, _ := a.Load(name)
	file, _ := found.(*asset)
	return file
}

func (s *Site) mountAssets() error {
	s.HandleBare("GET /static/{path...}", s.serveAsset)
	if s.Static == nil {
		return nil
	}
	return fs.WalkDir(s.Static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		body, err := fs.ReadFile(s.Static, name)
		s.assets.add(name, body)
		return err
	})
}

// Asset is the address of a file below web/static, which browsers may keep for ever.
func (s *Site) Asset(name string) string {
	if file := s.assets.get(name); file != nil {
		return "/static/" + name + "?v=" + file.version
	}
	return "/static/" + name
}

// messagesURL is the address of a page's messages for its script.
func (s *Site) messagesURL(l *locale.Locale, prefixes []string) (string, error) {
	name := "messages/" + l.Code + "/" + strings.Join(prefixes, "_") + ".json"
	if s.assets.get(name) == nil {
		body, err := l.JSON(prefixes)
		if err != nil {
			return "", err
		}
		s.assets.add(name, body)
	}
	return s.Asset(name), nil
}

// messagesAsset builds messages that only another web process has yet put on a
// page. They are not kept, since the sender chooses the name.
func messagesAsset(name string) *asset {
	folder, file := path.Split(name)
	code := path.Base(folder)
	if folder != "messages/"+code+"/" || !locale.Known(code) || path.Ext(file) != ".json" || len(file) > 200 {
		return nil
	}
	body, err := locale.For(code).JSON(strings.Split(strings.TrimSuffix(file, ".json"), "_"))
	if err != nil {
		return nil
	}
	var once assets
	once.add(name, body)
	return once.get(name)
}

func (s *Site) serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("path")
	file := s.assets.get(name)
	if file == nil && s.requests.Take(s.newRequest(w, r).AddrKey()) == nil {
		file = messagesAsset(name)
	}
	if file == nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	if r.URL.Query().Get("v") == file.version || strings.HasPrefix(name, "bundle/chunk-") {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	tag := `W/"` + file.version + `"`
	header.Set("ETag", tag)
	if r.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	header.Set("Content-Type", file.contentType)
	header.Add("Vary", "Accept-Encoding")
	body := file.body
	if len(body) > onePacket && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = file.gzipped()
	}
	write(w, http.StatusOK, body)
}
