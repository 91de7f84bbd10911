package terraform

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/result"
)

// The resources that hold none of our documents, and may reach nodes all the same.

var (
	chartOfPools  = regexp.MustCompile(`(?i)karpenter|node-?pool|node-?class`)
	valuesOfPools = regexp.MustCompile(`(?i)(\\n|[\s"{,])(karpenter|\w*node_?pools?|\w*node_?class(es)?)(\\?")?(:|\.\w+["[.]|\[)`)
)

// reach looks at a resource that nobody reads. It returns how to compare it, if its change may reach nodes.
func (r *reader) reach(other Other, e *entry) (advice string) {
	if !r.WantsKind("NodePool") && other.Type != "helm_release" {
		return ""
	}
	sides := []span{e.before, e.after}
	mentions := func(side span) bool { return bytes.Contains(side.text, []byte("apiVersion")) && r.Mentions(side.text) }
	switch other.Type {
	case "aws_eks_cluster":
		r.noteUpgrade(e)
	case "helm_release":
		ofKarpenter := r.WantsKind("NodePool") && slices.ContainsFunc(sides, func(side span) bool {
			var chart, name, values, set span
			side.pick(map[string]*span{"chart": &chart, "name": &name, "values": &values, "set": &set})
			return chartOfPools.Match(chart.text) || chartOfPools.Match(name.text) || valuesOfPools.Match(values.text) || valuesOfPools.Match(set.text)
		})
		if r.rest.karpenter = r.rest.karpenter || ofKarpenter; other.Changed && (ofKarpenter || slices.ContainsFunc(sides, mentions)) {
			return "render both versions with helm template, and compare the output"
		}
	default:
		if other.Changed && slices.ContainsFunc(sides, mentions) {
			return "it holds a document of ours as text; compare both versions of that as files"
		}
	}
	return ""
}

// upgrade is a new version of an EKS cluster.
type upgrade struct {
	result.Change
	other int // its position among the others
}

func (r *reader) noteUpgrade(e *entry) {
	before, after := e.before.get("version"), e.after.get("version")
	if e.unknown.get("version").isTrue() {
		after.text = []byte(`"(unknown)"`)
	}
	if e.does("update") && before.String() != after.String() && after.String() != "" {
		change := result.Change{Path: "(the cluster's version)", Old: bytes.Clone(before.text), New: bytes.Clone(after.text), Impact: result.Roll}
		if e.beforeSensitive.get("version").isTrue() || e.afterSensitive.get("version").isTrue() {
			change.Old, change.New = json.RawMessage(hidden), json.RawMessage(hidden)
		}
		r.rest.upgrade = &upgrade{change, len(r.Others)}
	}
}

// followUpgrade rolls each class whose images go by an alias, since those are built for one version of Kubernetes.
func (r *reader) followUpgrade(changes []Change) {
	if r.rest.upgrade == nil {
		return
	}
	hasClass, hasPool := false, false
	for i, c := range changes {
		hasPool = hasPool || c.After.Kind == "NodePool"
		if c.After.Kind != "EC2NodeClass" {
			continue
		}
		hasClass = true
		hasAlias := func(term *document.Node) bool { return member(term, "alias") != nil }
		if c.Before.Exists() && slices.ContainsFunc(items(member(member(c.After.Root, "spec"), "amiSelectorTerms")), hasAlias) {
			changes[i].unseen = append(changes[i].unseen, r.rest.upgrade.Change)
		}
	}
	if !hasClass && (hasPool || r.rest.karpenter) {
		r.Others[r.rest.upgrade.other].Advice = "a new version gives new images to each EC2NodeClass that has an alias, and the plan holds no class"
	}
}
