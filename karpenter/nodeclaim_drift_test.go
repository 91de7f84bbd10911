package karpenter_test

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/karpenter"
)

func TestDriftCheck(t *testing.T) {
	const (
		poolHash  = "karpenter.sh/nodepool-hash: '1', karpenter.sh/nodepool-hash-version: v3"
		classHash = "karpenter.k8s.aws/ec2nodeclass-hash: '2', karpenter.k8s.aws/ec2nodeclass-hash-version: v5"
		launched  = "{type: Launched, status: 'True'}"
		zone      = "{key: topology.kubernetes.io/zone, operator: "
	)
	marked := func(reason string) string {
		return at("status.conditions", "["+launched+", {type: Drifted, status: 'True', reason: "+reason+"}]")
	}
	label, tag := at(labels, "{a: b}"), at("spec.tags", "{a: b}")
	images := func(terms string) string { return at("spec", "{amiFamily: AL2023, amiSelectorTerms: ["+terms+"]}") }
	for name, tc := range map[string]struct {
		claim, livePool, pool, class string
		want                         karpenter.DriftCause
	}{
		"no change":                   {},
		"a limit":                     {pool: at("spec.limits.cpu", "5")},
		"a label":                     {pool: label, class: tag, want: karpenter.DriftPool},
		"a label, before the launch":  {pool: label, claim: at("status.conditions", "[]")},
		"a label, during deletion":    {pool: label, claim: at("metadata.deletionTimestamp", "'2027-01-01T00:00:00Z'")},
		"a label, and an old version": {pool: label, claim: "{metadata: {annotations: {karpenter.sh/nodepool-hash-version: v2}}}"},
		"another hash":                {claim: "{metadata: {annotations: {karpenter.sh/nodepool-hash: '9'}}}", want: karpenter.DriftPool},
		"another hash of the class":   {claim: "{metadata: {annotations: {karpenter.k8s.aws/ec2nodeclass-hash: '9'}}}", want: karpenter.DriftClass},

		"its zone stays":             {pool: withRequirements(zone + "In, values: [a]}")},
		"its zone goes":              {pool: withRequirements(zone + "In, values: [b]}"), class: tag, want: karpenter.DriftRequirements},
		"a missing label, ruled out": {pool: withRequirements("{key: b, operator: NotIn, values: [c]}")},
		"a missing label, asked for": {pool: withRequirements("{key: b, operator: Exists}"), want: karpenter.DriftRequirements},
		"a zone without a subnet":    {claim: "{metadata: {labels: {topology.kubernetes.io/zone: c}}}", class: tag, want: karpenter.DriftType},

		"a tag":                       {class: tag, want: karpenter.DriftClass},
		"another family":              {class: at("spec.amiSelectorTerms", "[{alias: bottlerocket@v1}]"), want: karpenter.DriftClass},
		"another alias":               {class: at("spec.amiSelectorTerms", "[{alias: al2023@v2}]"), want: karpenter.DriftImage},
		"the image of another arch":   {claim: at("status.imageID", "ami-arm"), want: karpenter.DriftImage},
		"its own image, pinned":       {class: images("{id: ami-x86}")},
		"both images, pinned":         {class: images("{id: ami-x86}, {id: ami-arm}")},
		"another image, pinned":       {class: images("{id: ami-new}"), want: karpenter.DriftImage},
		"its own image and a new":     {class: images("{id: ami-x86}, {id: ami-new}"), want: karpenter.DriftImage},
		"a further subnet":            {class: at("spec.subnetSelectorTerms", "[{id: subnet-1}, {id: subnet-2}]")},
		"another subnet":              {class: at("spec.subnetSelectorTerms", "[{id: subnet-2}]"), want: karpenter.DriftNetwork},
		"a further security group":    {class: at("spec.securityGroupSelectorTerms", "[{id: sg-1}, {id: sg-2}]"), want: karpenter.DriftNetwork},
		"another reservation":         {class: at("spec.capacityReservationSelectorTerms", "[{id: cr-2}]")},
		"another, for a reserved":     {class: at("spec.capacityReservationSelectorTerms", "[{id: cr-2}]"), claim: "{metadata: {labels: {karpenter.sh/capacity-type: reserved}}}", want: karpenter.DriftReservation},
		"marked":                      {claim: marked("SubnetDrift"), want: karpenter.DriftNetwork},
		"marked, and an earlier":      {claim: marked("SubnetDrift"), class: tag, want: karpenter.DriftClass},
		"marked, and a later":         {claim: marked("NodePoolDrifted"), class: tag, want: karpenter.DriftPool},
		"marked by the cloud":         {claim: marked("KubeletIdentityDrift"), want: karpenter.DriftClass},
		"marked, and still ruled out": {claim: marked("RequirementsDrifted"), livePool: withRequirements(zone + "In, values: [b]}"), want: karpenter.DriftRequirements},
		"marked, and allowed again":   {claim: marked("RequirementsDrifted"), livePool: withRequirements(zone + "In, values: [b]}"), pool: withRequirements(zone + "In, values: [a, b]}")},
	} {
		claim := new(karpenter.NodeClaim)
		for _, text := range []string{`{metadata: {annotations: {` + poolHash + `, ` + classHash + `}, labels: {topology.kubernetes.io/zone: a, kubernetes.io/arch: amd64}},
			status: {imageID: ami-x86, conditions: [` + launched + `]}}`, tc.claim} {
			if err := yaml.Unmarshal([]byte(text), &claim); err != nil {
				t.Fatal(name, err)
			}
			if tc.claim == "" {
				break
			}
		}
		livePool := pool(t, at("metadata.annotations", "{"+poolHash+"}"), tc.livePool)
		liveClass := laws.Parse[karpenter.EC2NodeClass](t, `{metadata: {name: a, annotations: {`+classHash+`}},
			spec: {role: r, amiSelectorTerms: [{alias: al2023@v1}], subnetSelectorTerms: [{id: subnet-1}], securityGroupSelectorTerms: [{id: sg-1}], capacityReservationSelectorTerms: [{id: cr-1}]},
			status: {subnets: [{zone: a}, {zone: b}], amis: [
				{id: ami-arm, requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]},
				{id: ami-x86, requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64]}, {key: gpus, operator: DoesNotExist}]}]}}`)
		got := karpenter.NewDriftCheck(livePool, edit(t, livePool, tc.pool), liveClass, edit(t, liveClass, tc.class)).Of(claim)
		if got.Cause != tc.want || (got.Detail == "") != (tc.want == "") {
			t.Errorf("%s: got %+v, want %q", name, got, tc.want)
		}
	}
}
