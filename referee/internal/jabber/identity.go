package jabber

import "github.com/herna-hall/herna/store/identity"

// hall reads the hall's identity. While the database fails, words go out without its name.
func (g *term) hall() identity.Identity {
	stored, _ := identity.Read(g.ctx, g.Store.Reader)
	return stored
}

// signed puts a hall's own name over a greeting, since the address need not tell who is writing.
func (g *term) signed(lines ...string) string {
	return joinLines(append([]string{g.hall().OwnName}, lines...)...)
}
