package xmlstream

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

var testLimits = Limits{Size: 200, Depth: 3}

// transcript lists every element or error up to the one that ends the stream.
func transcript(src io.Reader) []string {
	var seen []string
	for r := NewReader(src, testLimits); ; {
		e, err := r.Next()
		if err == nil {
			seen = append(seen, string(e.Raw))
			continue
		}
		if seen = append(seen, err.Error()); !Skipped(err) {
			return seen
		}
	}
}

var framings = []struct {
	stream string
	want   []any
}{
	{" <a/>\n<b x='>' y=\"'/>\">t</b> </stream:stream><c/>", []any{"<a/>", `<b x='>' y="'/>">t</b>`, io.EOF}},
	{"<a><![CDATA[</a>]]]></a>", []any{"<a><![CDATA[</a>]]]></a>", io.EOF}},
	{"<a>" + strings.Repeat("<b/>", 9000) + "</a><c/>", []any{ErrTooLarge, "<c/>", io.EOF}},
	{"<a><b><c/></b></a><a><b><c><d/></c></b></a><c/>", []any{"<a><b><c/></b></a>", ErrTooDeep, "<c/>", io.EOF}},
	{"<a></b><a x='1' x='2'/><a x=1/><c/>", []any{ErrMalformed, ErrMalformed, ErrMalformed, "<c/>", io.EOF}},
	{"<a>&nbsp;</a><a>&#0;</a><a>\x01</a><a>\xff</a>", []any{ErrMalformed, ErrMalformed, ErrMalformed, ErrMalformed, io.EOF}},
	{"<a><!-- c --></a>", []any{ErrNotXMPP}},
	{"<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", []any{ErrNotXMPP}},
	{"HTTP/1.1 400 Bad Request", []any{ErrNotXMPP}},
	{"<a><b>", []any{io.ErrUnexpectedEOF}},
}

func TestFraming(t *testing.T) {
	for _, c := range framings {
		var want []string
		for _, w := range c.want {
			if err, ok := w.(error); ok {
				w = err.Error()
			}
			want = append(want, w.(string))
		}
		if got := transcript(strings.NewReader(c.stream)); !slices.Equal(got, want) {
			t.Errorf("%.60q: got %q, want %q", c.stream, got, want)
		}
	}
}

func TestStreamRestarts(t *testing.T) {
	const header = "<?xml version='1.0'?>\n<stream:stream xmlns:stream='s' id='a&amp;b'>"
	r := NewReader(strings.NewReader(header+"<stream:features/>"+header+"<iq/>"), testLimits)
	for _, want := range []string{"features", "iq"} {
		if open, err := r.Open(); err != nil || open.Attr("id") != "a&b" {
			t.Fatalf("header %q, %v", open.Raw, err)
		}
		if e, err := r.Next(); err != nil || e.Name() != want {
			t.Fatalf("got %q, %v, want %s", e.Raw, err, want)
		}
	}
}

func TestEndlessElementTakesBoundedMemory(t *testing.T) {
	r := NewReader(strings.NewReader(strings.Repeat("<a>", 1<<20)), Limits{Size: 20_000, Depth: 8})
	if _, err := r.Next(); !errors.Is(err, io.ErrUnexpectedEOF) || len(r.buf) > 20_000+firstBuffer {
		t.Fatalf("%v with a buffer of %d bytes", err, len(r.buf))
	}
}

func TestElement(t *testing.T) {
	e, err := Parse([]byte(`<iq q:from='forged' from = "a&#64;b"><hall xmlns='other'/>` +
		`<h:hall xmlns:h='ours'>{&quot;a"<x>no</x><![CDATA[:<1>]]>}</h:hall></iq>`))
	if err != nil {
		t.Fatal(err)
	}
	hall, _ := e.Child("hall", "ours")
	if e.Attr("from") != "a@b" || e.Attr("to") != "" || string(hall.Text()) != `{"a":<1>}` {
		t.Errorf("from %q, to %q, text %q", e.Attr("from"), e.Attr("to"), hall.Text())
	}
	if none, ok := e.Child("ping", ""); ok || none.Name()+none.Attr("id")+string(none.Text()) != "" {
		t.Errorf("found %q", none.Raw)
	}
}

// FuzzReader checks that the cut of the input changes nothing, and that
// encoding/xml reads whatever is accepted the same way.
func FuzzReader(f *testing.F) {
	for _, c := range framings {
		f.Add([]byte(c.stream[:min(len(c.stream), 300)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		whole := transcript(bytes.NewReader(data))
		if cut := transcript(iotest.OneByteReader(bytes.NewReader(data))); !slices.Equal(whole, cut) {
			t.Fatalf("whole %q, byte by byte %q", whole, cut)
		}
		_, _ = NewReader(bytes.NewReader(data), testLimits).Open()
		if e, err := Parse(data); err == nil {
			compareWithStandard(t, e)
		}
	})
}

func compareWithStandard(t *testing.T, e Element) {
	var want struct {
		XMLName  xml.Name
		Text     string     `xml:",chardata"`
		Attrs    []xml.Attr `xml:",any,attr"`
		Children []struct{} `xml:",any"`
	}
	if err := xml.Unmarshal(e.Raw, &want); err != nil {
		t.Fatalf("accepted %q: %v", e.Raw, err)
	}
	children := slices.Collect(e.Children())
	if e.Name() != want.XMLName.Local || len(children) != len(want.Children) {
		t.Fatalf("%q: %s with %d children", e.Raw, e.Name(), len(children))
	}
	for _, child := range children {
		compareWithStandard(t, child)
	}
	if bytes.ContainsRune(e.Raw, '\r') { // encoding/xml turns it into a line feed
		return
	}
	if string(e.Text()) != want.Text {
		t.Fatalf("%q: text %q, want %q", e.Raw, e.Text(), want.Text)
	}
	for _, a := range want.Attrs {
		if a.Name.Space == "" && !bytes.Contains(e.Raw, []byte("xmlns:")) && e.Attr(a.Name.Local) != a.Value {
			t.Fatalf("%q: %s is %q", e.Raw, a.Name.Local, e.Attr(a.Name.Local))
		}
	}
}

func FuzzEscaping(f *testing.F) {
	f.Add("a<b>&'\"]]>\r\n\t\x00\x1b\uffff\ufffe\xff ž😀")
	f.Fuzz(func(t *testing.T, text string) {
		var payload bytes.Buffer
		encoder := json.NewEncoder(&payload)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(text)
		raw := append(AppendAttr([]byte("<a"), "v", text), "><t>"...)
		raw = append(escape(raw, []byte(text), asText), "</t>"...)
		e, err := Parse(append(AppendJSON(raw, payload.Bytes()), "</a>"...))
		var got string
		if err != nil || json.Unmarshal(e.Text(), &got) != nil || got != string([]rune(text)) {
			t.Fatalf("JSON came back as %q, %v", got, err)
		}
		carried := strings.Map(func(r rune) rune {
			if forbidden(r) {
				return '\ufffd'
			}
			return r
		}, text)
		if child, _ := e.Child("t", ""); e.Attr("v") != carried || string(child.Text()) != carried {
			t.Fatalf("attribute %q, text %q, want %q", e.Attr("v"), child.Text(), carried)
		}
	})
}

func BenchmarkParseMove(b *testing.B) {
	move := []byte(`<iq xmlns='jabber:client' type='set' id='17' to='a.referee.herna/r'>` +
		`<hall xmlns='urn:herna:1'>{"op":"move","table":3,"step":8,"at":"h8"}</hall></iq>`)
	b.ReportAllocs()
	for b.Loop() {
		e, _ := Parse(move)
		if hall, _ := e.Child("hall", "urn:herna:1"); len(hall.Text()) == 0 {
			b.Fatal("no payload")
		}
	}
}
