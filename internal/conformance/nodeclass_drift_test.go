package conformance

import (
	"slices"
	"strings"
	"testing"

	aws "github.com/aws/karpenter-provider-aws/pkg/apis/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// TestClassHash holds Diff against Karpenter's hash of a class. Outside the selector terms, which drift by what they
// select, a change rolls exactly if the hash changes.
func TestClassHash(t *testing.T) {
	t.Parallel()
	if isNewest() {
		t.Skip("the newest release's hash does not build here")
	}
	var rolled, respelled, unhashed, failures int
	for i := range *cases {
		before, after := newGenerator(i).classPair()
		changes := must(nodespec.Decode[karpenter.EC2NodeClass](encode(after))).Diff(must(nodespec.Decode[karpenter.EC2NodeClass](encode(before))))
		old, updated := storedClass(before), storedClass(after)
		drifts := old.Hash(nil) != updated.Hash(nil)
		hashed := slices.DeleteFunc(slices.Clone(changes), func(c nodespec.Change) bool {
			// Where the family is the alias's, the hash sees a change of it in the terms.
			return strings.Contains(c.Path, "SelectorTerms") && (old.AMIFamily() == updated.AMIFamily() || !strings.HasPrefix(c.Path, amiTerms))
		})
		switch rolls := nodespec.MaxImpact(hashed) == nodespec.ImpactRoll; {
		case rolls != drifts:
			t.Errorf("the hash changes: %t, but Diff gives %v\n%v", drifts, changes, request{after, before})
			if failures++; failures == 10 {
				t.FailNow()
			}
		case drifts:
			rolled++
		case len(changes) > 0:
			unhashed++
		case string(encode(before)) != string(encode(after)):
			respelled++
		}
	}
	t.Logf("of %d pairs, %d roll by the hash, %d differ outside it, and %d are only spelled otherwise", *cases, rolled, unhashed, respelled)
	if least := min(rolled, respelled, unhashed); least < *cases/20 {
		t.Errorf("one outcome has only %d of %d pairs", least, *cases)
	}
}

// storedClass returns a class as Karpenter reads it from the server.
func storedClass(doc object) *aws.EC2NodeClass {
	stored, _ := classServer().read(doc)
	return parse[*aws.EC2NodeClass](encode(stored.Object))
}

// classPair returns a valid class and a valid update of it, which often differs in one value deep inside.
func (g generator) classPair() (before, after object) {
	before = g.class()
	for {
		after = clone(before)
		if g.oneIn(2) {
			g.reviseClass(after)
		} else {
			g.borrow(after, g.class())
		}
		for _, path := range []string{amiTerms, subnetTerms, groupTerms, disks, interfaces} {
			items := getList(after, path)
			g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		}
		if classServer().judge(request{doc: after}) == nil {
			return before, after
		}
	}
}

// borrow makes one field, at any depth, as another value has it.
func (g generator) borrow(into, from object) {
	names := slices.Concat(sortedKeys(into), sortedKeys(from))
	if len(names) == 0 {
		return
	}
	name := pick(g, names...)
	if into["kind"] != nil {
		name = "spec"
	}
	mine, theirs := firstObject(into[name]), firstObject(from[name])
	switch {
	case mine != nil && theirs != nil:
		g.borrow(mine, theirs)
	case from[name] == nil:
		delete(into, name)
	default:
		into[name] = from[name]
	}
}

// firstObject returns an object itself, the first item of a list of objects, or nil.
func firstObject(v any) object {
	if items, ok := v.(list); ok && len(items) > 0 {
		v = items[0]
	}
	fields, _ := v.(object)
	return fields
}
