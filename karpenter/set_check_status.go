package karpenter

import (
	"fmt"
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/labelset"
	"github.com/nodespec/nodespec/internal/suggest"
)

// checkStatus warns of each zone and architecture that a pool names, and for which its class has found no subnet or image.
func checkStatus(pass *nodespec.Pass, pool, class *nodespec.Object) {
	value := nodespec.ValueOf[EC2NodeClass](class)
	if value == nil {
		return
	}
	for i, r := range nodespec.ValueOf[NodePool](pool).Spec.Template.Spec.Requirements {
		if r.Operator != nodespec.OperatorIn {
			continue
		}
		for j, named := range r.Values {
			if list, message := value.Status.lacks(currentKey(r.Key), named); list != "" {
				at := poolPaths.requirements.Index(i)
				pass.Report(pool, nodespec.Finding{Path: at.Child("values").Index(j).String(), Code: code.NotInStatus, Message: fmt.Sprintf(
					"%s: the class %s has %s", suggest.Quote(named), suggest.Quote(class.Title()), message)}, append(class.At(list), pool.At(at.String())...)...)
			}
		}
	}
}

// lacks returns the list of the status that has nothing for a label's value, or "". An empty list tells nothing.
func (s *EC2NodeClassStatus) lacks(key, value string) (list, message string) {
	mayBeThere := func(subnet Subnet) bool { return subnet.Zone == value || subnet.Zone == "" }
	runsOnIt := func(image AMI) bool {
		return !slices.ContainsFunc(image.Requirements, func(r nodespec.Requirement) bool {
			return currentKey(r.Key) == key && !labelset.New(string(r.Operator), r.Values).Has(value)
		})
	}
	switch {
	case key == labelZone && len(s.Subnets) > 0 && !slices.ContainsFunc(s.Subnets, mayBeThere):
		return "status.subnets", "no subnet there in its status, so a pod that needs this zone stays pending; select a subnet there, or take the zone out"
	case key == labelArch && len(s.AMIs) > 0 && slices.Contains(knownValues[key], value) && !slices.ContainsFunc(s.AMIs, runsOnIt):
		return "status.amis", "no image for it in its status, so such a node never starts; select such an image, or take the architecture out"
	}
	return "", ""
}
