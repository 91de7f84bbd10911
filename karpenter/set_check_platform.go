package karpenter

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/suggest"
)

// checkPlatform warns if a pool rules out what its class's family runs on. A
// Custom image may be anything.
func checkPlatform(pass *nodespec.Pass, pool, class *nodespec.Object) {
	value := nodespec.ValueOf[EC2NodeClass](class)
	if value == nil || value.Spec.Family() == AMIFamilyCustom {
		return
	}
	type label struct{ key, value string }
	family := value.Spec.Family()
	platform := []label{{labelOS, "linux"}}
	if family.isWindows() {
		platform = []label{{labelOS, "windows"}, {labelArch, "amd64"}}
	}
	for _, l := range platform {
		if path := nodespec.ValueOf[NodePool](pool).Spec.Template.rulesOut(l.key, l.value); path != "" {
			pass.Report(pool, nodespec.Finding{Path: path, Code: code.WrongPlatform, Message: fmt.Sprintf(
				"the class %s is of the family %s, whose nodes have %s=%s, so no node can start; allow that, or name a class of another family",
				suggest.Quote(class.Title()), family, l.key, l.value)}, class.At("spec.amiFamily", "spec.amiSelectorTerms[0].alias")...)
		}
	}
}

// rulesOut returns the path of a requirement or label that a node with this label fails, or "".
func (t *NodeClaimTemplate) rulesOut(key, value string) string {
	fails := func(r Requirement) bool {
		return currentKey(r.Key) == key && !labelset.New(string(r.Operator), r.Values).Has(value)
	}
	if i := slices.IndexFunc(t.Spec.Requirements, fails); i >= 0 {
		return poolPaths.requirements.Index(i).String()
	}
	if own, ok := t.Metadata.Labels[key]; ok && own != value {
		return poolPaths.labels.Key(key).String()
	}
	return ""
}
