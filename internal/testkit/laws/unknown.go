package laws

import (
	"bytes"
	"encoding/json"
	"slices"

	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
)

// unknownAddsNothing holds the reads tags complete: a rule that reads a field
// without saying so finds a fault in a valid value once that field is unknown.
func (s subject[T, M]) unknownAddsNothing(t *rapid.T, found violations) {
	value := s.valid.Draw(t, "value")
	known := M(value).Lint()
	asJSON := toJSON(t, value)
	for _, at := range (generator{T: t}).some(2*sitesTried, sitesOf(value), site.said) {
		report := nodespec.Check[T, M](withUnknown(t, asJSON, at.path))
		for _, f := range slices.Concat(report.Errors, report.Warnings) {
			stood := slices.ContainsFunc(known, func(w nodespec.Warning) bool { return w.Path == f.Path && w.Code == f.Code })
			if !stood {
				found.add(f.Path, anyItem(at.path.String())+f.Code, "with %s unknown comes %v, in %s", at.path, f, asJSON)
			}
		}
	}
}

// withUnknown returns a Pulumi resource with the JSON as its properties, and a
// reference at the path.
func withUnknown(t *rapid.T, asJSON []byte, path fieldpath.Path) nodespec.Document {
	var properties any
	decoder := json.NewDecoder(bytes.NewReader(asJSON))
	decoder.UseNumber()
	if err := decoder.Decode(&properties); err != nil {
		t.Fatal(err)
	}
	resource := map[string]any{"type": "example:index:Model", "properties": replaced(properties, path, "${other.output}")}
	for doc, err := range nodespec.Split(toJSON(t, map[string]any{"name": "laws", "runtime": "yaml", "resources": map[string]any{"it": resource}})) {
		if err != nil {
			t.Fatal(err)
		}
		return doc
	}
	t.Fatal("the program has no resource")
	return nodespec.Document{}
}

func replaced(tree any, path fieldpath.Path, with string) any {
	if len(path) == 0 {
		return with
	}
	switch step := path[0]; inner := tree.(type) {
	case []any:
		inner[step.Index] = replaced(inner[step.Index], path[1:], with)
	case map[string]any:
		inner[step.Name] = replaced(inner[step.Name], path[1:], with)
	}
	return tree
}
