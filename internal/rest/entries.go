package rest

import (
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

func (row Row) hasEntries() bool { return row.Entries != [2]string{} }

// writeEntries returns the list for a map, in the order of its keys.
func (row Row) writeEntries(v reflect.Value) []object {
	list := make([]object, 0, v.Len())
	for _, key := range plan.SortedKeys(v) {
		list = append(list, object{row.Entries[0]: key.String(), row.Entries[1]: v.MapIndex(key).String()})
	}
	return list
}

// readEntries returns the map for a list.
func (r *reader) readEntries(at *place, list *document.Node, path *field.Path) *document.Node {
	entries := &document.Node{Class: document.Object, Line: list.Line, KeyLine: list.KeyLine}
	if list.Class != document.List {
		r.fail(list, path, ruleType, "must be a list")
		return entries
	}
	known, seen := &place{children: []*place{{name: at.Entries[0]}, {name: at.Entries[1]}}}, map[string]bool{}
	for i := range list.Items {
		item, path := &list.Items[i], path.Index(i)
		object := r.members(item, path)
		r.reportUnknown(nil, known, object, path)
		entry := document.Node{Class: document.String, Line: item.Line}
		if value := object[at.Entries[1]]; value != nil && !isNull(value) {
			entry = *value
		}
		switch key := object[at.Entries[0]]; {
		case item.Class != document.Object:
		case !key.Is(document.String):
			r.fail(item, path.Child(at.Entries[0]), ruleType, "must be a string")
		case seen[key.Text]:
			r.fail(key, path.Child(at.Entries[0]), ruleDuplicate, "an earlier item has the same, and the model holds one %s for each", at.Entries[1])
		default:
			seen[key.Text], entry.Key, entry.KeyLine = true, key.Text, key.Line
			entries.Items = append(entries.Items, entry)
		}
	}
	return entries
}
