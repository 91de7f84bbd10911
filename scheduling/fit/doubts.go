package fit

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

const (
	noPodENIs          = "how many such interfaces a type has is not in the catalogue, so it is taken as met"
	runtimeClassMayAdd = "the RuntimeClass may add overhead, a node selector and tolerations"
	sidecarPorts       = "Karpenter overlooks a sidecar's host port, and so does this answer; a node still has that port only once"
)

// noteWhatIsNotModelled warns of each field of the pod that has a say in its place, and that fit does not follow.
func (q *question) noteWhatIsNotModelled() {
	w, spec := q.workload, q.workload.Spec
	note := func(given bool, name, why string) {
		if given {
			q.warnings.Add(w.specPath().Child(name), code.NotModelled, "%s", why)
		}
	}
	for _, volume := range spec.Volumes {
		if volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil || volume.AWSElasticBlockStore != nil {
			q.warnings.Add(w.specPath().Child("volumes"), code.NotModelled,
				"the volume %q may tie its pod to a zone, and a node takes only so many volumes", volume.Name)
		}
	}
	note(len(spec.ResourceClaims) > 0, "resourceClaims", "the devices are taken as met; by default Karpenter launches no node for a pod with resource claims")
	note(spec.NodeName != "", "nodeName", "the pod is tied to one node; the answer is for a pod that is not")
	note(len(spec.SchedulingGates) > 0, "schedulingGates", "the pod waits until its gates are removed; the answer is for after that")
	note(spec.RuntimeClassName != nil, "runtimeClassName", runtimeClassMayAdd)
	note(spec.OS != nil && spec.OS.Name != corev1.Linux && !q.selects(corev1.LabelOSStable), "os",
		"no scheduler reads it, and a node of another system refuses the pod; select by "+corev1.LabelOSStable+" too")
	note(hasSidecarPorts(spec), "initContainers", sidecarPorts)
	note(spec.SchedulerName != "" && spec.SchedulerName != corev1.DefaultSchedulerName, "schedulerName", "that scheduler may place pods by other rules")
	if request := q.needs.requests[podENI]; !request.IsZero() {
		note(true, "containers", "the request for "+string(podENI)+": "+noPodENIs)
	}
	if name := q.needs.unknown; name != "" {
		note(true, "containers", unknownRequest(name))
	}
	note(spec.SchedulingGroup != nil && w.Group == nil, "schedulingGroup", "its PodGroup was not given, so the pods are placed one by one")
	note(w.Group != nil && len(w.Group.ResourceClaims) > 0, "schedulingGroup", "the resourceClaims of its PodGroup are taken as met")
	note(w.Group != nil && w.GroupPeers > 0, "schedulingGroup", "its PodGroup has pods of other workloads too, which are taken as placed")
	eachNodeTerm(spec, w.specPath, func(term *corev1.NodeSelectorTerm, _ bool, at place) {
		if len(term.MatchFields) > 0 {
			q.warnings.Add(at().Child("matchFields"), code.NotModelled, "it is taken as met; Karpenter launches no node for a pod that requires a node's fields")
		}
	})
}

func unknownRequest(name corev1.ResourceName) string {
	return "the request for " + string(name) + ": no instance type is known to have it, though a NodeOverlay may say that some do"
}

func (q *question) selects(key string) (found bool) {
	q.eachSelectedKey(func(selected string, required bool, _ place) { found = found || required && selected == key })
	return found
}

// eachSelectedKey visits the labels that the pod's node selector and node affinity name.
func (q *question) eachSelectedKey(visit func(key string, required bool, at place)) {
	w := q.workload
	for key := range w.Spec.NodeSelector {
		visit(currentKey(key), true, func() *field.Path { return w.specPath().Child("nodeSelector").Key(key) })
	}
	eachNodeTerm(w.Spec, w.specPath, func(term *corev1.NodeSelectorTerm, required bool, at place) {
		for i := range term.MatchExpressions {
			visit(currentKey(term.MatchExpressions[i].Key), required, func() *field.Path { return at().Child("matchExpressions").Index(i).Child("key") })
		}
	})
}

// noteDoubts adds what the pools that played a part leave open. For a pending pod, all did.
func (r *round) noteDoubts(pending bool) {
	own := len(r.warnings)
	for i, pool := range r.cluster.pools {
		if !r.pools[i].considered {
			continue
		}
		_, isKarpenter := pool.machines.(karpenterMachines)
		r.eachSelectedKey(func(key string, required bool, at place) {
			l, known := pool.label(key)
			if l.notModelled != "" {
				r.warnOnce(nodespec.Warning{Path: at().String(), Code: code.NotModelled, Message: key + " is taken as met: " + l.notModelled})
			}
			if isKarpenter && required && !known && karpenterRestricts(key) {
				r.warnOnce(nodespec.Warning{Path: at().String(), Code: code.PodIgnored,
					Message: "Karpenter passes over a pod that requires " + key + " before it looks for a node; select by another label"})
			}
		})
	}
	slices.SortStableFunc(r.warnings[own:], func(a, b nodespec.Warning) int { return strings.Compare(a.Path, b.Path) })
	for i, pool := range r.cluster.pools {
		if r.pools[i].considered || pending && !pool.static {
			r.warnings = append(r.warnings, pool.warnings...)
		}
	}
	r.warnings = append(r.warnings, r.cluster.warnings...)
	if r.hurried {
		r.warnings.Add(nil, code.NotModelled, "the pods fall into no pattern, so most were placed without their spread or affinity; the numbers are estimates")
	}
	if pending && len(r.cluster.pools) == 0 {
		r.warnings.Add(nil, code.NoPools, "there is no pool to launch a node from")
	}
}

// karpenterRestricts reports whether Karpenter refuses the key of a pod, unless it is a well-known one.
func karpenterRestricts(key string) bool {
	domain, _, _ := strings.Cut("."+key, "/")
	return key == corev1.LabelHostname || key != nodePoolKey && (strings.HasSuffix(domain, ".karpenter.sh") || strings.HasSuffix(domain, "."+awsGroup))
}

// noteDoubtsOf warns of a node that is launched for a pod that it cannot serve.
func (r *round) noteDoubtsOf(s *shape) {
	for _, label := range s.labels {
		if label.allowed.Empty() && !label.allowed.Absent {
			r.warnOnce(poolWarning(s.pool.name, code.Contradiction, "what the pod requires and prefers of "+label.key+
				" leaves no value, so the node starts without that label and the pod may never run on it"))
		}
	}
}

func (r *round) warnOnce(w nodespec.Warning) {
	if !slices.Contains(r.warnings, w) {
		r.warnings = append(r.warnings, w)
	}
}
