package dump

import (
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/plan"
)

// keptFields has the only fields that are read of the bulky types. Of any other type, all are.
var keptFields = map[reflect.Type][]string{
	reflect.TypeFor[metav1.ObjectMeta]():                  {"name", "namespace", "uid", "labels", "annotations", "ownerReferences", "creationTimestamp", "deletionTimestamp", "generation"},
	reflect.TypeFor[corev1.Container]():                   {"name", "image", "resources", "ports", "restartPolicy", "env", "envFrom"},
	reflect.TypeFor[corev1.Volume]():                      {"name", "persistentVolumeClaim", "ephemeral"},
	reflect.TypeFor[corev1.EphemeralContainer]():          {},
	reflect.TypeFor[corev1.PodSecurityContext]():          {},
	reflect.TypeFor[corev1.PodStatus]():                   {"phase", "conditions", "startTime", "nominatedNodeName", "containerStatuses", "initContainerStatuses", "resources", "allocatedResources"},
	reflect.TypeFor[corev1.PodCondition]():                {"type", "status", "reason"},
	reflect.TypeFor[corev1.ContainerStatus]():             {"name", "resources", "allocatedResources"},
	reflect.TypeFor[corev1.NodeStatus]():                  {"capacity", "allocatable", "conditions"},
	reflect.TypeFor[corev1.NodeCondition]():               {"type", "status", "reason", "lastTransitionTime"},
	reflect.TypeFor[corev1.VolumeResourceRequirements]():  {},
	reflect.TypeFor[corev1.PersistentVolumeSpec]():        {"nodeAffinity", "local", "hostPath", "storageClassName"},
	reflect.TypeFor[storagev1.StorageClass]():             {"metadata", "provisioner", "volumeBindingMode", "allowedTopologies"},
	reflect.TypeFor[appsv1.DaemonSetStatus]():             {},
	reflect.TypeFor[policyv1.PodDisruptionBudgetStatus](): {"disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"},
}

// keptVariables are the settings of Amazon's network plugin that decide how many pods get an address.
var keptVariables = []string{"ENABLE_PREFIX_DELEGATION", "ENABLE_IPv6", "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG"}

// keptAnnotations are the domains of the annotations that Karpenter reads.
var keptAnnotations = []string{
	"karpenter.sh", "karpenter.k8s.aws", "karpenter.azure.com",
	"pv.kubernetes.io", "volume.kubernetes.io", "volume.beta.kubernetes.io", "storageclass.kubernetes.io", "storageclass.beta.kubernetes.io",
}

// slim returns a copy of a node with only what is read of its type. The copy's text
// is its own, since that of a tree keeps the whole object's in memory.
func slim(t *plan.Type, n document.Node) document.Node {
	t = t.Deref()
	n.Text = strings.Clone(n.Text)
	items := n.Items
	if len(items) == 0 {
		return n
	}
	n.Items = make([]document.Node, 0, len(items))
	kept, only := keptFields[t.Go]
	for _, item := range items {
		switch f := t.Field(item.Key); {
		case f != nil && only && !slices.Contains(kept, f.Name):
		case f != nil && only:
			n.Items = append(n.Items, slim(f.Type, private(item)))
		case f != nil:
			n.Items = append(n.Items, slim(f.Type, item))
		case t.Rest != nil:
			item.Key = strings.Clone(item.Key)
			n.Items = append(n.Items, slim(t.Rest.Type.Elem, item))
		case t.Elem != nil:
			item.Key = strings.Clone(item.Key)
			n.Items = append(n.Items, slim(t.Elem, item))
		case t.Kind != plan.Struct:
			n.Items = append(n.Items, item)
		}
	}
	return n
}

// private takes out of a member that may hold secrets all that has no say, and hides the rest from errors.
func private(member document.Node) document.Node {
	var keeps func(item *document.Node) bool
	switch member.Key {
	case "env":
		keeps = func(item *document.Node) bool { return slices.Contains(keptVariables, item.MemberText("name")) }
	case "annotations":
		keeps = isKeptAnnotation
	default:
		return member
	}
	items := member.Items
	member.Items, member.Marks = nil, member.Marks|document.Secret
	for i := range items {
		if keeps(&items[i]) {
			member.Items = append(member.Items, items[i])
		}
	}
	return member
}

func isKeptAnnotation(annotation *document.Node) bool {
	domain, _, _ := strings.Cut(annotation.Key, "/")
	return slices.Contains(keptAnnotations, strings.TrimPrefix(domain, "compatibility."))
}
