// Package schedulingtest generates scheduling.k8s.io manifests for tests. It
// works on JSON and knows none of our types, so it can also write what those
// types would get wrong.
package schedulingtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
)

// The versions of PodGroup and Workload.
const (
	V1alpha2 = "v1alpha2"
	V1beta1  = "v1beta1"
)

// The kinds.
const (
	PodGroup      = "PodGroup"
	Workload      = "Workload"
	PriorityClass = "PriorityClass"
)

// Object is a JSON object.
type Object = map[string]any

type list = []any

// JSON returns the text of a document.
func JSON(doc Object) []byte {
	data, err := json.Marshal(doc)
	if err != nil {
		panic(err) // a document holds only JSON values
	}
	return data
}

// Generator makes documents of one version. The same seed gives the same ones.
type Generator struct {
	version string
	random  *rand.Rand
	names   int
}

// NewGenerator returns a generator for V1alpha2 or V1beta1.
func NewGenerator(version string, seed uint64) *Generator {
	return &Generator{version: version, random: rand.New(rand.NewPCG(seed, 0))}
}

// Valid returns a document of the kind that the API server accepts.
func (g *Generator) Valid(kind string) Object {
	doc := Object{"apiVersion": "scheduling.k8s.io/" + g.version, "kind": kind, "metadata": g.metadata()}
	switch kind {
	case PodGroup:
		spec := g.podGroupSpec()
		doc["spec"] = spec
		g.maybe(doc, "status", g.status(spec))
	case Workload:
		doc["spec"] = g.workloadSpec()
	case PriorityClass:
		g.priorityClass(doc)
	}
	return doc
}

func (g *Generator) metadata() Object {
	meta := Object{"name": g.name("object.")}
	if g.oneIn(10) {
		meta = Object{"generateName": "object-"}
	}
	g.maybe(meta, "namespace", "jobs")
	g.maybe(meta, "labels", Object{"example.com/team": "ml", "tier": ""})
	g.maybe(meta, "annotations", Object{"Example.com/Note": "any text"})
	if g.oneIn(3) {
		g.maybe(meta, "finalizers", list{"example.com/keep", "orphan"})
		g.maybe(meta, "ownerReferences", list{Object{"apiVersion": "batch/v1", "kind": "Job", "name": "train", "uid": "1", "controller": true}})
		g.maybe(meta, "uid", "5d1c")
		g.maybe(meta, "generation", 3)
		g.maybe(meta, "creationTimestamp", timestamp)
		g.maybe(meta, "deletionTimestamp", timestamp)
		g.maybe(meta, "deletionGracePeriodSeconds", 0)
	}
	return meta
}

func (g *Generator) priorityClass(doc Object) {
	doc["apiVersion"] = "scheduling.k8s.io/v1"
	g.maybe(doc, "description", "for batch work")
	g.maybe(doc, "preemptionPolicy", g.pick("Never", "PreemptLowerPriority"))
	switch g.random.IntN(6) {
	case 0:
		doc["metadata"], doc["value"] = Object{"name": "system-cluster-critical"}, 2_000_000_000
	case 1:
		doc["metadata"], doc["value"], doc["globalDefault"] = Object{"name": "system-node-critical"}, 2_000_001_000, false
	default:
		g.maybe(doc, "value", g.pick(0, -5, 1000, 1_000_000_000))
		g.maybe(doc, "globalDefault", g.pick(true, false))
	}
}

func (g *Generator) podGroupSpec() Object {
	spec := g.group(g.priority())
	switch {
	case g.oneIn(3):
	case g.version == V1alpha2:
		spec["podGroupTemplateRef"] = Object{"workload": Object{"workloadName": "llm.v2", "podGroupTemplateName": "workers"}}
	default:
		spec["workloadRef"] = Object{"workloadName": "llm.v2", "templateName": "workers"}
		g.maybe(spec, "parentCompositePodGroupName", "llm.root")
	}
	return spec
}

func (g *Generator) status(spec Object) Object {
	status := Object{}
	g.maybe(status, "conditions", list{Object{
		"type": g.pick("PodGroupScheduled", "DisruptionTarget"), "status": g.pick("True", "False", "Unknown"),
		"reason": "Unschedulable", "message": "no room", "observedGeneration": 1, "lastTransitionTime": timestamp,
	}})
	claims, _ := spec["resourceClaims"].(list)
	var statuses list
	for _, claim := range claims {
		entry := Object{"name": claim.(Object)["name"]}
		g.maybe(entry, "resourceClaimName", g.name("made."))
		statuses = append(statuses, entry)
	}
	if statuses != nil {
		status["resourceClaimStatuses"] = statuses
	}
	return status
}

func (g *Generator) workloadSpec() Object {
	spec, priority := Object{}, g.priority()
	if g.version == V1beta1 && g.oneIn(2) {
		spec["compositePodGroupTemplates"] = g.composites(priority, 3)
	} else {
		spec["podGroupTemplates"] = g.templates(priority)
	}
	ref := Object{"kind": "Job", "name": "Any Name"}
	g.maybe(ref, "apiGroup", "batch")
	g.maybe(spec, "controllerRef", ref)
	return spec
}

func (g *Generator) templates(priority Object) list {
	return g.upTo(8, func() Object {
		if g.version == V1alpha2 && g.oneIn(4) {
			priority = g.priority()
		}
		template := g.group(priority)
		template["name"] = g.name("template-")
		return template
	})
}

func (g *Generator) composites(priority Object, levels int) list {
	return g.upTo(8, func() Object {
		composite := g.scheduled(priority, "minGroupCount")
		composite["name"] = g.name("composite-")
		nested := levels > 1 && g.oneIn(3)
		if nested {
			composite["compositePodGroupTemplates"] = g.composites(priority, levels-1)
		}
		if !nested || g.oneIn(3) {
			composite["podGroupTemplates"] = g.templates(priority)
		}
		return composite
	})
}

// group returns the fields that a PodGroup's spec and a template share.
func (g *Generator) group(priority Object) Object {
	group := g.scheduled(priority, "minCount")
	g.maybe(group, "resourceClaims", g.upTo(4, func() Object {
		source := g.pick("resourceClaimName", "resourceClaimTemplateName").(string)
		return Object{"name": g.name("claim-"), source: "fabric.a"}
	}))
	return group
}

// scheduled returns the fields that a composite template has too.
func (g *Generator) scheduled(priority Object, count string) Object {
	fields := maps.Clone(priority)
	fields["schedulingPolicy"] = g.pick(Object{"basic": Object{}}, Object{"gang": Object{count: 1}}, Object{"gang": Object{count: 16}})
	g.maybe(fields, "schedulingConstraints", g.pick(Object{}, Object{"topology": list{Object{"key": "example.com/rack"}}}))
	if g.version == V1alpha2 {
		g.maybe(fields, "disruptionMode", g.pick("Pod", "PodGroup"))
	} else {
		g.maybe(fields, "disruptionMode", g.pick(Object{"single": Object{}}, Object{"all": Object{}}))
		g.maybe(fields, "preemptionPolicy", g.pick("Never", "PreemptLowerPriority"))
	}
	return fields
}

func (g *Generator) priority() Object {
	fields := Object{}
	g.maybe(fields, "priorityClassName", g.pick("batch.high", "system-node-critical"))
	g.maybe(fields, "priority", g.pick(0, -7, 1_000_000_000))
	return fields
}

// upTo returns a list of one or two items, and now and then a full one.
func (g *Generator) upTo(most int, item func() Object) list {
	items := make(list, 1+g.random.IntN(2))
	if g.oneIn(16) {
		items = make(list, most)
	}
	for i := range items {
		items[i] = item()
	}
	return items
}

func (g *Generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *Generator) maybe(object Object, name string, value any) {
	if g.oneIn(2) {
		object[name] = value
	}
}

func (g *Generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func (g *Generator) pick(values ...any) any { return values[g.random.IntN(len(values))] }
