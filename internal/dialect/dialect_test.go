package dialect_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
)

func TestPulumiBecomesAPlainTreeWithMarks(t *testing.T) {
	doc, fault := dialect.Only([]byte(`resources:
  pool:
    type: a:B
    properties: {size: '3', id: '${a.id}', key: {fn::secret: s}, first: &e ['$${x}'], again: *e}`))
	if fault != nil {
		t.Fatal(fault)
	}
	type marked struct {
		Text  string
		Marks document.Marks
	}
	var got []marked
	for _, n := range doc.Root.Members() {
		if n.Class == document.List {
			n = n.Items[0]
		}
		got = append(got, marked{n.Text, n.Marks &^ document.Loose})
	}
	want := []marked{{"3", 0}, {"${a.id}", document.Unknown}, {`{"fn::secret":"s"}`, document.Unknown | document.Secret}, {"${x}", 0}, {"${x}", 0}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !doc.Root.Member("size").Has(document.Loose) || doc.Written.Member("first").Items[0].Text != "$${x}" {
		t.Errorf("the scalars are not loose, or the written tree has changed: %+v", doc)
	}
}

func TestAPlainDocumentHasNoMarks(t *testing.T) {
	doc, _ := dialect.Only([]byte(`{"response": {"items": [{"id": "${a.id}"}]}}`))
	if id := doc.Root.Member("id"); id.Text != "${a.id}" || id.Marks != 0 {
		t.Errorf("got %+v", id)
	}
}
