package conformance

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nodespec/nodespec/internal/plan"
)

// newer lists what we have and the module's CRDs lack.
var newer = []string{"spec.disruption.budgets.*.reasons.* = Unhealthy", "spec.enclaveOptions", "spec.enclaveOptions.enabled", "spec.kubelet.*"}

// TestFields fails when upstream has a field or an enum value that we lack, or the other way round. An older
// release lacks some, and TestVerdicts holds that we refuse those there.
func TestFields(t *testing.T) {
	eachKind(t, func(t *testing.T, s *server) {
		theirs, ours := sets.New[string](), sets.New[string]()
		walkSchema("", getObject(s.crd(), "schema.openAPIV3Schema"), func(path string, schema object) {
			theirs.Insert(path)
			for _, value := range getList(schema, "enum") {
				theirs.Insert(fmt.Sprint(path, " = ", value))
			}
		})
		listFields(ours, "", s.plan, nil, nil)

		// Status is Karpenter's to write, so we take any value there.
		isStatusValue := func(entry string) bool { return strings.HasPrefix(entry, "status.") && strings.Contains(entry, " = ") }
		if lacking := slices.DeleteFunc(sets.List(theirs.Difference(ours)), isStatusValue); len(lacking) > 0 {
			t.Errorf("we lack %q", lacking)
		}
		// The CRD leaves these to the server.
		serverChecks := regexp.MustCompile(`^(metadata\.|apiVersion = |kind = )`)
		extra := slices.DeleteFunc(sets.List(ours.Difference(theirs).Delete(newer...)), func(entry string) bool {
			return serverChecks.MatchString(entry) || isStatusValue(entry)
		})
		if len(extra) > 0 && *crdFolder == "" {
			t.Errorf("upstream lacks %q", extra)
		}
	})
}

// listFields adds the paths at and below a type, spelled as walkSchema spells them, and their enum values.
func listFields(into sets.Set[string], path string, t *plan.Type, own, forItems []plan.Rule) {
	into.Insert(path)
	for _, rule := range own {
		for _, value := range rule.Choices {
			into.Insert(path + " = " + value)
		}
	}
	if t = t.Deref(); t.Elem != nil {
		listFields(into, path+".*", t.Elem, forItems, nil)
	}
	for _, f := range t.Fields {
		if f.Rest {
			listFields(into, path, f.Type, nil, nil)
		} else {
			listFields(into, strings.TrimPrefix(path+"."+f.Name, "."), f.Type, f.Rules.Self, f.Rules.Item)
		}
	}
}
