package scheduling_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/testkit/findings"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/scheduling"
)

func class(t *testing.T) *scheduling.PriorityClass {
	return laws.Read[scheduling.PriorityClass](t, "../examples/nodespec/samples/scheduling/priorityclass.yaml")
}

func TestPriorityClassLaws(t *testing.T) { laws.Model(t, class(t)) }

func TestPriorityClassValidate(t *testing.T) {
	findings.Run(t, class(t), findings.Table{
		"value: 1000000000":       "",
		"value: 1000000001":       "value Invalid",
		"value: -2147483648":      "",
		"value: null":             "",
		"preemptionPolicy: Never": "",
		"preemptionPolicy: never": "preemptionPolicy NotSupported",
		"preemptionPolicy: ''":    "preemptionPolicy NotSupported",
		"kind: PodGroup":          "kind NotSupported",

		"metadata: {name: systemd}":                       "",
		"metadata: {name: system-own}":                    "metadata.name Invalid",
		"metadata: {name: null, generateName: system-}":   "metadata.generateName Invalid",
		"metadata: {name: null}":                          "metadata.name Required",
		"metadata: {namespace: A_b, generation: -1}":      "",
		"metadata: {finalizers: [kubernetes, a.b/keep]}":  "",
		"metadata: {finalizers: [foregroundDeletion, x]}": "metadata.finalizers[1] Invalid",

		"{metadata: {name: system-cluster-critical}, value: 2000000000}":                   "",
		"{metadata: {name: system-node-critical}, value: 2000001000}":                      "",
		"{metadata: {name: system-node-critical}, value: 2000000000}":                      "metadata.name Invalid",
		"{metadata: {name: system-node-critical}, value: 2000001000, globalDefault: true}": "metadata.name Invalid",
	}, func(c *scheduling.PriorityClass) string { return findings.Errors(c.Validate()) })
}

func TestPriorityClassUpdate(t *testing.T) {
	old := class(t)
	findings.Run(t, old, findings.Table{
		"description: other":                     " | description in-place",
		"globalDefault: true":                    " | globalDefault in-place",
		"globalDefault: false":                   " | ",
		"preemptionPolicy: PreemptLowerPriority": " | ",
		"preemptionPolicy: Never":                "preemptionPolicy Invalid | preemptionPolicy recreate",
		"value: 1":                               "value Invalid | value recreate",
		"metadata: {namespace: jobs}":            " | ",
		"metadata: {name: other}":                "metadata.name Invalid | metadata.name recreate",
		"metadata: {labels: {a: 'b c'}}":         "metadata.labels[a] Invalid | metadata.labels[a] in-place",
		"metadata: {generateName: A}":            " | metadata.generateName in-place",
		"metadata: {generateName: a/b}":          "metadata.generateName Invalid | metadata.generateName in-place",
	}, func(c *scheduling.PriorityClass) string {
		return findings.Errors(c.ValidateUpdate(old)) + " | " + findings.Changes(c.Diff(old))
	})
}

func TestUpdateCannotStartDeletion(t *testing.T) {
	old, deleted := class(t), class(t)
	deleted.DeletionTimestamp, deleted.DeletionGracePeriodSeconds = new(metav1.Unix(1, 0)), new(int64(30))
	const want = "metadata.deletionTimestamp Forbidden; metadata.deletionGracePeriodSeconds Invalid"
	if got := findings.Errors(deleted.ValidateUpdate(old)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if errs := old.ValidateUpdate(deleted); len(errs) > 0 {
		t.Errorf("a manifest may leave both out, but got %v", errs)
	}
}

func TestPriorityClassLint(t *testing.T) {
	findings.Run(t, class(t), findings.Table{
		"globalDefault: true":         "",
		"metadata: {namespace: jobs}": "metadata.namespace no-effect",
	}, func(c *scheduling.PriorityClass) string { return findings.Warnings(c.Lint()) })
}

func TestNullLabelIsEmpty(t *testing.T) {
	c := laws.Parse[scheduling.PriorityClass](t, "metadata: {name: a, labels: {tier: null}, annotations: {'a b': null}}")
	if diff := cmp.Diff(map[string]string{"tier": ""}, c.Labels); diff != "" {
		t.Error(diff)
	}
	if got, want := findings.Errors(c.Validate()), "metadata.annotations[a b] Invalid"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
