package karpenter

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/suggest"
)

// checkPlatform warns if a pool rules out what its class settles for all nodes.
func checkPlatform(pass *nodespec.Pass, pool, class *nodespec.Object) {
	value := NodeClassOf(class)
	if value == nil {
		return
	}
	for _, l := range value.platform() {
		path := nodespec.ValueOf[NodePool](pool).Spec.Template.rulesOut(l)
		if path == "" {
			continue
		}
		label := l.key + "=" + l.value
		if l.value == "" {
			label = "no label " + l.key
		}
		pass.Report(pool, nodespec.Finding{Path: path, Code: code.WrongPlatform, Message: fmt.Sprintf(
			"the class %s %s, so its nodes have %s and none can start; allow that, or name another class",
			suggest.Quote(class.Title()), l.cause, label)}, class.At(l.reads...)...)
	}
}

// rulesOut returns the path of a requirement or label that a node with this label fails, or "".
func (t *NodeClaimTemplate) rulesOut(l settledLabel) string {
	fails := func(r Requirement) bool {
		if currentKey(r.Key) != l.key {
			return false
		}
		allowed := labelset.New(string(r.Operator), r.Values)
		return l.value == "" && !allowed.Absent || l.value != "" && !allowed.Has(l.value)
	}
	if i := slices.IndexFunc(t.Spec.Requirements, fails); i >= 0 {
		return poolPaths.requirements.Index(i).String()
	}
	if own, ok := t.Metadata.Labels[l.key]; ok && own != l.value {
		return poolPaths.labels.Key(l.key).String()
	}
	return ""
}
