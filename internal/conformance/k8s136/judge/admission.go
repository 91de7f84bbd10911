package judge

import (
	"math/rand/v2"
	"testing"

	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/informers"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	systemclasses "k8s.io/kubernetes/pkg/apis/scheduling/v1"
	"k8s.io/kubernetes/plugin/pkg/admission/priority"

	"github.com/nodespec/nodespec/internal/testkit/schedulingtest"
	"github.com/nodespec/nodespec/scheduling"
)

// testPriorities holds a PodGroup's AssignPriority against the admission
// plugin, in clusters with generated classes.
func (r Release) testPriorities(t *testing.T) {
	// The informer never runs. Its store is filled by hand.
	factory, plugin := informers.NewSharedInformerFactory(nil, 0), priority.NewPlugin()
	plugin.SetExternalKubeInformerFactory(factory)
	store := factory.Scheduling().V1().PriorityClasses().Informer().GetStore()

	generator, random, kind := r.generator(), rand.New(rand.NewPCG(*seed, 1)), r.kinds[schedulingtest.PodGroup]
	total, admitted := *cases/4, 0
	for range total {
		classes := someClasses(random)
		if err := store.Replace(asStored(classes), ""); err != nil {
			t.Fatal(err)
		}
		data := schedulingtest.JSON(generator.Valid(schedulingtest.PodGroup))
		object, _ := read(data)
		refusal := plugin.Admit(t.Context(), admission.NewAttributesRecord(object.Object, nil, object.kind, "", "",
			object.kind.GroupVersion().WithResource("podgroups"), "", admission.Create, nil, false, nil), nil)

		ours, _ := kind.decode(data)
		ours.Default()
		errs := ours.(interface {
			AssignPriority([]scheduling.PriorityClass) field.ErrorList
		}).AssignPriority(classes)
		if changes := kind.diff(ours, convertBack(t, kind, object)); (refusal == nil) != (len(errs) == 0) || refusal == nil && len(changes) > 0 {
			t.Fatalf("ours: %v\nserver: %v\ndifferences: %v\ngroup: %s\nclasses: %s", errs, refusal, changes, data, mustMarshal(classes))
		}
		admitted += count(refusal == nil)
	}
	t.Logf("%d groups: %d admitted", total, admitted)
	if admitted < total/5 || admitted > total*4/5 {
		t.Errorf("%d of %d groups are admitted, want a fifth to four fifths", admitted, total)
	}
}

// someClasses gives distinct values, since the server picks any of two equal defaults.
func someClasses(random *rand.Rand) []scheduling.PriorityClass {
	values := []int32{0, -7, 1_000_000_000, 50}
	random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	var classes []scheduling.PriorityClass
	for i, name := range []string{"batch.high", "other", "third"} {
		class := scheduling.PriorityClass{Value: &values[i], GlobalDefault: new(random.IntN(3) == 0)}
		class.Name = name
		if random.IntN(4) == 0 {
			class.PreemptionPolicy = new(scheduling.PreemptionPolicyNever)
		}
		if random.IntN(5) > 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// asStored returns the classes as a cluster has them: defaulted, and beside the
// built-in ones.
func asStored(classes []scheduling.PriorityClass) []any {
	all := systemclasses.SystemPriorityClasses()
	for _, class := range classes {
		class.APIVersion, class.Kind = scheduling.APIVersion, schedulingtest.PriorityClass
		object, _ := readVersioned(mustMarshal(class))
		all = append(all, object.(*schedulingv1.PriorityClass))
	}
	var objects []any
	for _, class := range all {
		legacyscheme.Scheme.Default(class)
		objects = append(objects, class)
	}
	return objects
}
