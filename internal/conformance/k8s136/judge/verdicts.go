package judge

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/api/legacyscheme"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
)

// outcome is what both sides said to one request.
type outcome struct {
	ours, theirs field.ErrorList
	undecodable  bool
	problem      string // a disagreement on something else than the errors
}

// testVerdicts sends generated requests to both sides. They must agree on what
// decodes, on the defaults, on the verdict and on where the faults are, and
// Diff must say Recreate exactly when the server refuses a change.
func (r Release) testVerdicts(t *testing.T) {
	var valid, updates, undecodable, failures int
	generator, noticed := r.generator(), map[string]bool{}
	for range *cases {
		request := generator.Request()
		for request.Old != nil && !canBeStored(request.Old) {
			request = generator.Request()
		}
		o := r.compare(request)
		if problem := o.disagreement(); problem != "" {
			t.Errorf("%s\nours: %v\nserver: %v\nstatus: %t\nnew: %.2000s\nold: %.2000s", problem, o.ours, o.theirs,
				request.Status, schedulingtest.JSON(request.New), schedulingtest.JSON(request.Old))
			if failures++; failures == 10 {
				t.FailNow()
			}
		}
		o.switchOffEachRule(noticed)
		valid += count(!o.undecodable && len(o.theirs) == 0)
		updates += count(request.Old != nil)
		undecodable += count(o.undecodable)
	}
	t.Logf("%d requests: %d updates, %d valid, %d undecodable; %d rules switched off in turn", *cases, updates, valid, undecodable, len(noticed))
	if valid < *cases/3 || valid > *cases*2/3 {
		t.Errorf("%d of %d requests are valid, want a third to two thirds", valid, *cases)
	}
	for _, rule := range slices.Sorted(maps.Keys(noticed)) {
		if !noticed[rule] {
			t.Errorf("no request would notice the loss of the rule %s", rule)
		}
	}
}

var listIndex = regexp.MustCompile(`\[[^]]*]`)

// switchOffEachRule shows that the comparison can fail. It takes away our errors
// of one field name and type at a time, and records whether that is noticed.
func (o outcome) switchOffEachRule(noticed map[string]bool) {
	ruleOf := func(err *field.Error) string {
		steps := strings.Split(listIndex.ReplaceAllString(err.Field, ""), ".")
		return steps[len(steps)-1] + ": " + err.Type.String()
	}
	for _, err := range o.ours {
		if rule, without := ruleOf(err), o; !noticed[rule] {
			without.ours = slices.DeleteFunc(slices.Clone(o.ours), func(other *field.Error) bool { return ruleOf(other) == rule })
			noticed[rule] = without.disagreement() != ""
		}
	}
}

// canBeStored reports whether the server takes an update that changes nothing.
// It does for most invalid specs, but not for invalid metadata.
func canBeStored(doc schedulingtest.Object) bool {
	object, err := read(schedulingtest.JSON(doc))
	if err != nil {
		return false
	}
	old, _ := read(schedulingtest.JSON(doc))
	return len(update(object, old, false)) == 0
}

func (r Release) compare(request schedulingtest.Request) outcome {
	kind, data := r.kinds[request.Kind], schedulingtest.JSON(request.New)
	object, theirErr := read(data)
	value, ourErr := kind.decode(data)
	switch {
	case (theirErr == nil) != (ourErr == nil):
		return outcome{problem: fmt.Sprintf("we decode with %v, and the server with %v", ourErr, theirErr)}
	case theirErr != nil:
		return outcome{undecodable: true}
	case request.Old == nil:
		return outcome{ours: value.Validate(), theirs: create(object), problem: compareDefaults(kind, data)}
	}
	oldData := schedulingtest.JSON(request.Old)
	oldObject, _ := read(oldData)
	old, err := kind.decode(oldData)
	if err != nil {
		return outcome{problem: "we cannot decode the stored object: " + err.Error()}
	}
	o := outcome{ours: kind.validateUpdate(value, old, request.Status), theirs: update(object, oldObject, request.Status)}
	if !request.Status && len(value.Validate())+len(old.Validate()) == 0 {
		o.problem = compareImpact(kind.diff(value, old), o.theirs)
	}
	return o
}

func (o outcome) disagreement() string {
	if o.problem != "" {
		return o.problem
	}
	if (len(o.ours) == 0) != (len(o.theirs) == 0) {
		return "the verdicts differ"
	}
	for _, theirs := range o.theirs {
		if !slices.ContainsFunc(o.ours, func(ours *field.Error) bool { return samePlace(ours.Field, theirs) }) {
			return "we have no error at " + theirs.Field
		}
	}
	return ""
}

// samePlace takes a fault at the server's path, inside it, or at its parent.
func samePlace(ours string, refusal *field.Error) bool {
	theirs := refusal.Field
	if refusal.Type == field.ErrorTypeTooMany && fieldpath.Within(theirs, "status") {
		return ours == theirs // the extra items are always at fault too, and would hide this
	}
	if strings.HasPrefix(theirs, "metadata.ownerReferences.") {
		ours = listIndex.ReplaceAllString(ours, "") // 1.36 leaves out the position
	}
	if ours == "metadata.generateName" && theirs == "metadata.name" {
		return true // the server blames the name that it generated
	}
	parent, _ := fieldpath.Parent(theirs)
	return fieldpath.Within(ours, theirs) || ours == parent
}

// compareDefaults also shows that each side reads the JSON that the other writes.
func compareDefaults(kind kind, data []byte) string {
	want, _ := readVersioned(data)
	legacyscheme.Scheme.Default(want)
	value, _ := kind.decode(data)
	value.Default()
	got, err := readVersioned(mustMarshal(value))
	if err != nil {
		return "the server cannot read what we write: " + err.Error()
	}
	if !equality.Semantic.DeepEqual(want, got) {
		return "the defaults differ (-server +ours):\n" + cmp.Diff(want, got)
	}
	if _, err := kind.decode(mustMarshal(want)); err != nil {
		return "we cannot read what the server writes: " + err.Error()
	}
	return ""
}

// compareImpact leaves out the metadata, where the server refuses more than
// changes, and fills in what a manifest does not say.
func compareImpact(changes []nodespec.Change, refusals field.ErrorList) string {
	recreate := slices.ContainsFunc(changes, func(c nodespec.Change) bool {
		return c.Impact == nodespec.ImpactRecreate && !fieldpath.Within(c.Path, "metadata")
	})
	if recreate != slices.ContainsFunc(refusals, func(err *field.Error) bool { return !fieldpath.Within(err.Field, "metadata") }) {
		return fmt.Sprintf("the impacts do not fit the server's verdict: %v", changes)
	}
	return ""
}

func mustMarshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
