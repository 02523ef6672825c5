// Package community serves contacts, blocks, warning marks, the mailbox and the discussion board.
package community

import (
	"embed"
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/web/internal/kit"
)

//go:embed templates
var templates embed.FS

var errEmptyText = kit.Refuse(http.StatusBadRequest, "empty-text")

type feature struct {
	*kit.Site
	changes *kit.Limiter // each one is a notice to every referee

	contactsPage *kit.Page[contactsView]
	mailboxPage  *kit.Page[mailboxView]
	letterPage   *kit.Page[letterView]
	composePage  *kit.Page[draft]
	forumPage    *kit.Page[forumView]
	topicPage    *kit.Page[topicView]
	newTopicPage *kit.Page[draft]
}

// Mount adds the package's routes to the site.
func Mount(s *kit.Site) {
	f := &feature{
		Site: s, changes: s.NewLimiter(60, 2*time.Second),

		contactsPage: kit.NewPage[contactsView](s, templates, "templates/contacts.html"),
		mailboxPage:  kit.NewPage[mailboxView](s, templates, "templates/mailbox.html"),
		letterPage:   kit.NewPage[letterView](s, templates, "templates/letter.html"),
		composePage:  kit.NewPage[draft](s, templates, "templates/compose.html"),
		forumPage:    kit.NewPage[forumView](s, templates, "templates/forum.html"),
		topicPage:    kit.NewPage[topicView](s, templates, "templates/topic.html"),
		newTopicPage: kit.NewPage[draft](s, templates, "templates/new-topic.html"),
	}
	f.mountRelations()
	s.Handle("GET /contacts", kit.Member, f.showContacts)
	s.Handle("POST /contacts", kit.Member, f.addContactByNick)
	s.Handle("GET /api/v1/contacts", kit.Member, f.listContacts)

	s.Handle("GET /mail", kit.Member, f.showInbox)
	s.Handle("GET /mail/sent", kit.Member, f.showSent)
	s.Handle("GET /mail/new", kit.Member, f.compose)
	s.Handle("POST /mail/new", kit.Member, f.sendLetter)
	s.Handle("POST /mail/accept", kit.Member, f.setMailFrom)
	s.Handle("GET /mail/{id}", kit.Member, f.showLetter)
	s.Handle("POST /mail/{id}/delete", kit.Member, f.discardLetter)

	s.Handle("GET /forum", kit.Member, f.showForum)
	s.Handle("GET /forum/new", kit.Member, f.showNewTopic)
	s.Handle("POST /forum/new", kit.Member, f.startTopic)
	s.Handle("GET /forum/{id}", kit.Member, f.showTopic)
	s.Handle("POST /forum/{id}", kit.Member, f.addPost)
	s.Handle("POST /forum/posts/{id}/delete", kit.Member, f.deletePost)
	s.Handle("POST /forum/{id}/title", kit.Moderator, f.retitleTopic)
}

func head(title string) kit.Head {
	return kit.Head{Title: title, Width: kit.Medium, Styles: []string{"site"}}
}

// draft is a letter or a post being written. A refused one is shown again whole.
type draft struct {
	To      string
	Subject string
	Body    string
	Problem string
}

// muteNotice tells a muted member so before they write anything.
func muteNotice(r *kit.Request) string {
	if !r.Account.Muted(time.Now()) {
		return ""
	}
	notice, _ := r.Explain(kit.Muted(*r.Account))
	r.Status(http.StatusOK)
	return notice
}

func readDraft(r *kit.Request) draft {
	return draft{To: r.Line("to"), Subject: r.Line("subject"), Body: r.Text("body")}
}

func (d draft) check() error {
	switch {
	case d.Subject == "" || d.Body == "":
		return errEmptyText
	case kit.Longer(d.Subject, social.LongestSubject) || kit.Longer(d.Body, social.LongestBody):
		return kit.ErrTooLong
	}
	return nil
}

// refusal gives the store's refusals their HTTP form.
func refusal(r *kit.Request, err error) error {
	switch {
	case errors.Is(err, social.ErrMuted):
		return kit.Muted(*r.Account)
	case errors.Is(err, social.ErrTooSoon):
		return kit.Refuse(http.StatusTooManyRequests, "too-soon")
	case errors.Is(err, social.ErrListFull):
		return kit.Refuse(http.StatusConflict, "list-full")
	case errors.Is(err, social.ErrBlocked):
		return kit.Refuse(http.StatusConflict, "blocked")
	}
	return err
}
