package stateful

import (
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

// Diff returns what differs in meaning from old, and what that does to the VM.
//
// The strategy, schedules, health checks and persistence change in place. What
// shapes the VM has the impact [nodespec.ImpactNewNodes]: it needs a recycle to
// reach the running one. While UpdateStates asks for a recycle or a pause, every
// update ends the VM, so each change is [nodespec.ImpactRoll]. What
// [AzureNode.ValidateUpdate] refuses to change is [nodespec.ImpactRecreate].
func (n *AzureNode) Diff(old *AzureNode) []nodespec.Change {
	n, old = n.canonical(), old.canonical()
	endsVM := len(n.UpdateStates) > 0 && (n.UpdateStates[0].State == ActionRecycle || n.UpdateStates[0].State == ActionPause)
	changes := diff.Changes(old, n)
	for i := range changes {
		switch c := &changes[i]; {
		case n.frozenBy(old, c.Path) != "":
			c.Impact = nodespec.ImpactRecreate
		case endsVM: // the provider sends an update even for importVms or deletes
			c.Impact = max(c.Impact, nodespec.ImpactRoll)
		}
	}
	return changes
}

// canonical returns a copy with one spelling for what Spot takes as equal, so
// that a file and the node that Spot returns for it do not differ.
func (n *AzureNode) canonical() *AzureNode {
	n = rules.OrEmpty(n).DeepCopy()
	n.CustomData = rest.EncodeBase64(n.CustomData)
	if s := n.Strategy; s != nil {
		dropFalse(&rules.OrEmpty(s.InterruptionToleration).IsEnabled)
		for _, reservation := range s.CapacityReservations {
			for i := range reservation.Groups {
				dropFalse(&reservation.Groups[i].ShouldPrioritize)
			}
		}
	}
	if s := n.VMSizes; s != nil {
		for _, sizes := range [][]string{s.ODSizes, s.SpotSizes, s.PreferredSpotSizes, s.ExcludedVMSizes} {
			for i := range sizes {
				sizes[i] = strings.ToLower(sizes[i])
			}
		}
	}
	if s := n.Security; s != nil {
		dropFalse(&s.SecureBootEnabled, &s.VTPMEnabled, &s.EncryptionAtHost)
	}
	for i := range n.BootDiagnostics {
		dropFalse(&n.BootDiagnostics[i].IsEnabled)
	}
	for i := range rules.OrEmpty(n.Network).NetworkInterfaces {
		card := &n.Network.NetworkInterfaces[i]
		dropFalse(&card.AssignPublicIP, &card.EnableIPForwarding)
		for _, sku := range []PublicIPSKU{PublicIPSKUStandard, PublicIPSKUBasic} {
			if strings.EqualFold(string(card.PublicIPSKU), string(sku)) {
				card.PublicIPSKU = sku
			}
		}
	}
	for i := range n.Deletes {
		d := &n.Deletes[i]
		dropFalse(&d.DiskShouldDeallocate, &d.SnapshotShouldDeallocate, &d.NetworkShouldDeallocate, &d.PublicIPShouldDeallocate)
	}
	return n
}

// dropFalse is for flags that the provider sends as false when they are left out.
func dropFalse(flags ...**bool) {
	for _, flag := range flags {
		if isFalse(*flag) {
			*flag = nil
		}
	}
}
