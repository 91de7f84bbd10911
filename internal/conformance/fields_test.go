package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/karpenter"
)

// TestFields fails when upstream has a field or an enum value that we lack, or the other way round.
func TestFields(t *testing.T) {
	theirs := map[string]string{}
	walkSchema("", getObject(upstreamCRD(), "schema.openAPIV3Schema"), func(path string, schema object) {
		var values []string
		for _, value := range getList(schema, "enum") {
			values = append(values, fmt.Sprint(value))
		}
		theirs[path] = enum(values)
	})
	ours := map[string]string{}
	listFields(ours, "", plan.For[karpenter.NodePool](), nil, nil)

	// The CRD leaves the first three to the server. Status is Karpenter's to write, so we take any value there.
	maps.DeleteFunc(ours, func(path, _ string) bool { return strings.HasPrefix(path, "metadata.") })
	ours["apiVersion"], ours["kind"], theirs["status.conditions.*.status"] = "", "", ""
	if diff := cmp.Diff(theirs, ours); diff != "" {
		t.Errorf("fields and their enum values (-upstream +ours):\n%s", diff)
	}
}

func enum(values []string) string { return strings.Join(slices.Sorted(slices.Values(values)), " ") }

// listFields adds the paths at and below a type, spelled as walkSchema spells them.
func listFields(into map[string]string, path string, t *plan.Type, own, forItems []plan.Rule) {
	into[path] = ""
	for _, rule := range own {
		if rule.Name == "oneof" {
			into[path] = enum(strings.Fields(rule.Param))
		}
	}
	if t = t.Deref(); t.Elem != nil {
		listFields(into, path+".*", t.Elem, forItems, nil)
	}
	for _, f := range t.Fields {
		listFields(into, strings.TrimPrefix(path+"."+f.Name, "."), f.Type, f.Rules.Self, f.Rules.Item)
	}
}
