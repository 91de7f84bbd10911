package forecast

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/suggest"
)

// workloadKind says where a kind has its pods' template, and how they run.
type workloadKind struct {
	template   string // with its dot
	replicated bool
	ends       bool
}

var workloadKinds = map[string]workloadKind{
	"v1 Pod":              {},
	"apps Deployment":     {template: "spec.template.", replicated: true},
	"apps ReplicaSet":     {template: "spec.template.", replicated: true},
	"apps StatefulSet":    {template: "spec.template.", replicated: true},
	"argoproj.io Rollout": {template: "spec.template.", replicated: true},
	"apps DaemonSet":      {template: "spec.template."},
	"batch Job":           {template: "spec.template.", ends: true},
	"batch CronJob":       {template: "spec.jobTemplate.spec.template.", ends: true},
}

const pdbKind = "policy PodDisruptionBudget"

var scalerKinds = []string{"autoscaling HorizontalPodAutoscaler", "keda.sh ScaledObject"}

func kindOf(o *nodespec.Object) string {
	group, _, _ := strings.Cut(o.APIVersion, "/")
	return group + " " + o.KubernetesKind
}

func isWorkload(o *nodespec.Object) bool {
	_, is := workloadKinds[kindOf(o)]
	return is
}

func namespaceOf(o *nodespec.Object) string { return cmp.Or(o.Namespace, metav1.NamespaceDefault) }

func titleOf(o *nodespec.Object) string { return o.KubernetesKind + " " + suggest.Quote(o.Title()) }

// manifest is what the rules read of a workload, a PodDisruptionBudget or an autoscaler.
type manifest struct {
	workloadKind
	replicas  int32 // for an autoscaler the fewest
	labels    map[string]string
	evicted   bool            // by a drain
	retired   bool            // it has do-not-evict, and not what took its place
	protected *corev1.PodSpec // set if the pods have do-not-disrupt for ever
	pdb       *policyv1.PodDisruptionBudget
	target    string // the kind and name of what an autoscaler scales
}

// readManifests passes over what does not decode, which is for fit to report.
func readManifests(set *nodespec.Set) map[*nodespec.Object]*manifest {
	read := map[*nodespec.Object]*manifest{}
	if objects := set.Objects(); !slices.ContainsFunc(objects, isPool) || !slices.ContainsFunc(objects, isWorkload) {
		return read
	}
	for o, doc := range set.Documents() {
		var m *manifest
		switch kind := kindOf(o); {
		case isWorkload(o):
			m = readWorkload(doc, workloadKinds[kind])
		case kind == pdbKind:
			m = readPDB(o, doc)
		case slices.Contains(scalerKinds, kind):
			m = readScaler(doc)
		}
		if m != nil {
			read[o] = m
		}
	}
	return read
}

func decode[T any](doc nodespec.Document) *T {
	value := new(T)
	if data, err := doc.MarshalJSON(); err != nil || json.Unmarshal(data, value) != nil {
		return nil
	}
	return value
}

// podHolder has the places of all kinds' templates.
type podHolder struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		corev1.PodSpec

		Replicas    *int32     `json:"replicas"`
		Template    *podHolder `json:"template"`
		JobTemplate *podHolder `json:"jobTemplate"`
	} `json:"spec"`
}

func readWorkload(doc nodespec.Document, kind workloadKind) *manifest {
	pod := decode[podHolder](doc)
	if pod == nil || pod.OwnerReferences != nil { // its owner speaks for it
		return nil
	}
	m := &manifest{workloadKind: kind, replicas: *cmp.Or(pod.Spec.Replicas, new(int32(1)))}
	for inner := pod; inner != nil; inner = cmp.Or(pod.Spec.JobTemplate, pod.Spec.Template) {
		pod = inner
	}
	old := pod.Annotations[doNotEvict] == "true"
	m.labels, m.evicted, m.retired = pod.Labels, !toleratesDrain(&pod.Spec.PodSpec), old && pod.Annotations[doNotDisrupt] == ""
	m.ends = m.ends || pod.Spec.RestartPolicy == corev1.RestartPolicyNever || pod.Spec.RestartPolicy == corev1.RestartPolicyOnFailure
	if pod.Annotations[doNotDisrupt] == "true" {
		m.protected = &pod.Spec.PodSpec
	}
	return m
}

func readPDB(o *nodespec.Object, doc nodespec.Document) *manifest {
	object := decode[policyv1.PodDisruptionBudget](doc)
	if object == nil || !o.Knows("spec.selector") {
		return nil
	}
	object.Namespace = namespaceOf(o)
	return &manifest{pdb: object}
}

func readScaler(doc nodespec.Document) *manifest {
	scaler := decode[struct {
		Spec struct {
			ScaleTargetRef               struct{ Kind, Name string }
			MinReplicas, MinReplicaCount int32
		}
	}](doc)
	if scaler == nil {
		return nil
	}
	spec := &scaler.Spec
	return &manifest{target: cmp.Or(spec.ScaleTargetRef.Kind, "Deployment") + " " + spec.ScaleTargetRef.Name, replicas: max(spec.MinReplicas, spec.MinReplicaCount, 1)}
}
