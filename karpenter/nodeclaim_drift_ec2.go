package karpenter

import (
	"slices"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
)

// driftTests go by the live class's status, and by the terms that change:
// only AWS knows what new terms select.
func (c *EC2NodeClass) driftTests(stored NodeClass) []driftTest {
	was, _ := stored.(*EC2NodeClass)
	live, class := rules.OrEmpty(was), rules.OrEmpty(c)
	var hashed []nodespec.Change
	rolls := map[string]bool{} // by the name of a list of terms
	for _, change := range class.Diff(live) {
		lists := []string{amiTerms, subnetTerms, securityGroupTerms, reservationTerms}
		if i := slices.IndexFunc(lists, func(list string) bool { return fieldpath.Within(change.Path, "spec."+list) }); i >= 0 {
			rolls[lists[i]] = rolls[lists[i]] || change.Impact >= nodespec.ImpactRoll
		} else if change.Path != "spec.amiFamily" {
			hashed = append(hashed, change)
		}
	}
	if live.Spec.Family() != class.Spec.Family() { // the hash takes it in, also from an alias
		hashed = append(hashed, nodespec.Change{Path: "spec.amiFamily", Impact: nodespec.ImpactRoll})
	}
	return []driftTest{
		{DriftType, live.Status.lacksZone},
		classHashTest(live, hashed),
		imageTest(live.Status.AMIs, class.Spec.AMISelectorTerms, rolls[amiTerms]),
		{DriftNetwork, func(*NodeClaim) string {
			if rolls[subnetTerms] || rolls[securityGroupTerms] {
				return "new terms for subnets or security groups, unless they select the same"
			}
			return ""
		}},
		{DriftReservation, func(claim *NodeClaim) string {
			if rolls[reservationTerms] && claim.Labels[labelCapacityType] == "reserved" {
				return "new terms for capacity reservations, unless they select the same"
			}
			return ""
		}},
	}
}

func (s *EC2NodeClassStatus) lacksZone(claim *NodeClaim) string {
	zone := claim.Labels[labelZone]
	if zone == "" || len(s.Subnets) == 0 || slices.ContainsFunc(s.Subnets, func(subnet Subnet) bool { return subnet.Zone == zone }) {
		return ""
	}
	return "the class has no subnet in " + zone
}

// imageTest takes the images that the live class selects, and the terms that it will have.
func imageTest(images []AMI, terms []AMISelectorTerm, termsChange bool) driftTest {
	const newImage = "a new image"
	if termsChange {
		var known bool
		if images, known = pinnedImages(images, terms); !known {
			return driftTest{DriftImage, func(*NodeClaim) string { return newImage }}
		}
	}
	suits := make([]allowedLabels, len(images))
	for i, image := range images {
		var requirements []Requirement
		for _, r := range image.Requirements {
			requirements = append(requirements, Requirement{Key: r.Key, Operator: r.Operator, Values: r.Values})
		}
		suits[i] = keptBy(requirements)
	}
	return driftTest{DriftImage, func(claim *NodeClaim) string {
		if !termsChange && (len(images) == 0 || claim.Status.ImageID == "") {
			return ""
		}
		first := slices.IndexFunc(suits, func(a allowedLabels) bool { return a.firstUnmet(claim.Labels) == "" })
		if first >= 0 && images[first].ID == claim.Status.ImageID {
			return ""
		}
		return newImage
	}}
}

// pinnedImages returns what the terms select, if they are IDs whose order of
// choice is known. So to pin the image that runs replaces no node.
func pinnedImages(selected []AMI, terms []AMISelectorTerm) (images []AMI, known bool) {
	ids := map[string]bool{}
	for _, term := range terms {
		if term.ID == "" {
			return nil, false
		}
		ids[term.ID] = true
	}
	if len(ids) == 1 {
		return []AMI{{ID: terms[0].ID}}, true
	}
	for _, image := range selected {
		if ids[image.ID] {
			images = append(images, image)
		}
	}
	for _, image := range images {
		delete(ids, image.ID)
	}
	return images, len(ids) == 0
}
