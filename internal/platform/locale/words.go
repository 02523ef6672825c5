package locale

// Paragraphs gives the messages key.1, key.2 and so on.
func (l *Locale) Paragraphs(key string) []string {
	var texts []string
	for n := '1'; l.Has(key + "." + string(n)); n++ {
		texts = append(texts, l.T(key+"."+string(n)))
	}
	return texts
}

// NameOf gives the message kind.code, as for a game or a ladder; until there is one, the code.
func (l *Locale) NameOf(kind, code string) string {
	if key := kind + "." + code; l.Has(key) {
		return l.T(key)
	}
	return code
}
