package dump

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

const secret = "HUNTER2"

const sample = `apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    annotations: {karpenter.sh/do-not-disrupt: "true", token: HUNTER2}
    managedFields: [{manager: kubectl}]
  spec:
    fieldOfTomorrow: {a: [1]}
    nodeName: n1
    containers:
    - name: app
      args: [--password, HUNTER2]
      env: [{name: PASSWORD, value: HUNTER2}, {name: ENABLE_PREFIX_DELEGATION, value: "true"}]
      resources: {requests: {cpu: 500m}}
  status: {phase: Running, message: HUNTER2}
- {apiVersion: longhorn.io/v1beta2, kind: Node, spec: {taints: 1}}
- {apiVersion: v1, kind: Secret, stringData: {a: HUNTER2}}
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: web}
  spec: {template: {metadata: {annotations: {team: shop}}}, newer: true}
kind: List
`

func read(text string) (objects []string, _ error) {
	for o, err := range Objects(strings.NewReader(text)) {
		if err != nil {
			return objects, err
		}
		data, _ := json.Marshal(o.Object)
		objects = append(objects, string(data))
	}
	return objects, nil
}

func TestOnlyWhatHasASayIsKept(t *testing.T) {
	want := []string{
		`{"kind":"Pod","apiVersion":"v1","metadata":{"name":"web","annotations":{"karpenter.sh/do-not-disrupt":"true"}},` +
			`"spec":{"containers":[{"name":"app","env":[{"name":"ENABLE_PREFIX_DELEGATION","value":"true"}],"resources":{"requests":{"cpu":"500m"}}}],"nodeName":"n1"},"status":{"phase":"Running"}}`,
		`{"kind":"NodePool","apiVersion":"karpenter.sh/v1","metadata":{"name":"web"},"spec":{"template":{"metadata":{"annotations":{"team":"shop"}}}}}`,
	}
	asJSON, _ := yaml.YAMLToJSON([]byte(sample))
	for _, text := range []string{sample, string(asJSON)} {
		got, err := read(text)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(diff, err)
		}
	}
}

func TestBadDumps(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"cpu: 500m", "cpu: lots", `line 16: spec.containers[0].resources.requests[cpu]: "lots": must be a number`},
		{"cpu: 500m", "cpu: '1e-999999999'", "the exponent is past the limit"},
		{"karpenter.sh/v1", "karpenter.sh/v1beta1", `line 20: apiVersion: "karpenter.sh/v1beta1": a NodePool is read only in the version v1`},
		{`value: "true"`, "value: [HUNTER2]", "line 15: spec.containers[0].env[0].value: must be a string"},
		{`env: [`, "env: HUNTER2\n      other: [", "line 15: spec.containers[0].env: must be a list"},
		{"annotations: {k", "annotations: HUNTER2\n    other: {k", "line 7: metadata.annotations: must be an object"},
		{"token: HUNTER2", "token: *HUNTER2", "line 7: not valid YAML"},
		{"name: web", "name: ''", "metadata.name: required"},
		{"kind: List\n", "", "truncated"},
		{sample, "", "it holds no node, pool or pod"},
		{sample, "NAME STATUS\nn1 Ready\n", "this is no Kubernetes object"},
	} {
		_, err := read(strings.Replace(sample, c.old, c.now, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), secret) {
			t.Errorf("with %q: %v, want %s", c.now, err, c.want)
		}
	}
}

func FuzzObjects(f *testing.F) {
	asJSON, _ := yaml.YAMLToJSON([]byte(sample))
	f.Add([]byte(sample))
	f.Add(asJSON)
	f.Add([]byte("---\n{items: [{apiVersion: \"v1\", kind: \"Node\", # c\n}], kind: \"List\"}\n---\n[{}]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ended, count := false, 0
		for o, err := range Objects(bytes.NewReader(data)) {
			if ended || (err == nil) == (o.Object == nil) {
				t.Fatalf("object %v and error %v; after an error: %t", o.Object, err, ended)
			}
			ended, count = err != nil, count+1
		}
		if count == 0 {
			t.Fatal("neither an object nor an error")
		}
	})
}
