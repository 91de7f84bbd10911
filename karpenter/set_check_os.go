package karpenter

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/suggest"
)

// checkPlatform warns if the pool rules out what its class's family runs on.
// A Custom image may be anything.
func (t *NodeClaimTemplate) checkPlatform(class *EC2NodeClass) nodespec.Findings {
	if class == nil || class.Spec.Family() == AMIFamilyCustom {
		return nil
	}
	family := class.Spec.Family()
	needs := [][2]string{{labelOS, "linux"}}
	if family.isWindows() {
		needs = [][2]string{{labelOS, "windows"}, {labelArch, "amd64"}}
	}
	var found nodespec.Findings
	for _, need := range needs {
		if path := t.rulesOut(need[0], need[1]); path != "" {
			found = append(found, nodespec.Finding{Path: path, Code: "wrong-platform", Message: fmt.Sprintf(
				"the class %s is of the family %s, whose nodes have %s=%s, so no node can start; allow that, or name a class of another family",
				suggest.Quote(class.Name), family, need[0], need[1])})
		}
	}
	return found
}

// rulesOut returns the path of a requirement or label that a node with this label fails, or "".
func (t *NodeClaimTemplate) rulesOut(key, value string) string {
	fails := func(r Requirement) bool {
		// A comparison or an In without its values is a value that is not known yet.
		incomplete := len(r.Values) == 0 && r.Operator != nodespec.OperatorDoesNotExist || slices.Contains(r.Values, "")
		return currentKey(r.Key) == key && !incomplete && !allowedBy([]Requirement{r}).of(key).Has(value)
	}
	if i := slices.IndexFunc(t.Spec.Requirements, fails); i >= 0 {
		return poolPaths.requirements.Index(i).String()
	}
	if own, ok := t.Metadata.Labels[key]; ok && own != value {
		return poolPaths.labels.Key(key).String()
	}
	return ""
}
