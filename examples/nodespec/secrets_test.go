package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// resourcesWithSecrets are the sets of the law below, as the attributes of each resource. They
// break many rules between documents, whose messages would show the values around them.
var resourcesWithSecrets = map[string]string{
	"Karpenter": `
kubernetes_manifest.class: {manifest: {apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: class-x1}, spec: {
  role: role-x2, amiFamily: Bottlerocket, amiSelectorTerms: [{id: ami-0a1b}], subnetSelectorTerms: [{id: subnet-0a1b}],
  securityGroupSelectorTerms: [{tags: {a: group-x3}}], kubelet: {maxPods: 4317}}}}
kubernetes_manifest.windows: {manifest: {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: pool-x4}, spec: {template: {spec: {
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: class-x1}, requirements: [{key: kubernetes.io/os, operator: In, values: [windows]}]}}}}}
kubernetes_manifest.tainted: {manifest: {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: pool-x5}, spec: {limits: {cpu: 4318m}, template: {spec: {
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: class-x1}, taints: [{key: key-x6, value: value-x7, effect: NoSchedule}],
  requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m5.large, m5.larg-x8]}]}}}}}
kubernetes_manifest.lost: {manifest: {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: lost}, spec: {template: {
  metadata: {labels: {team: team-x9}}, spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: class-y1}, requirements: []}}}}}`,
	"scheduling": `
kubernetes_manifest.first: {manifest: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: first-x1}, value: 4317, globalDefault: true}}
kubernetes_manifest.second: {manifest: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: second}, value: 1, globalDefault: true}}
kubernetes_manifest.job: {manifest: {apiVersion: scheduling.k8s.io/v1beta1, kind: Workload, metadata: {name: job-x2}, spec: {
  podGroupTemplates: [{name: template-x3, schedulingPolicy: {basic: {}}}]}}}
kubernetes_manifest.group: {manifest: {apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: g}, spec: {
  schedulingPolicy: {basic: {}}, priorityClassName: first-x1, priority: 4318, workloadRef: {workloadName: job-x2, templateName: template-y3}}}}`,
	"Ocean": `
spotinst_ocean_aws.cluster: {id: o-1, name: name-x1, controller_id: controller-x2, region: eu-west-1, image_id: ami-0a1b, subnet_ids: [subnet-0a1b],
  security_groups: [sg-0a1b], max_size: 4317, whitelist: [m5.large, m5.larg-x3], tags: [{key: karpenter.sh/nodepool, value: tag-x4}]}
spotinst_ocean_aws_launch_spec.web: {ocean_id: o-1, name: Name_x5, instance_types: [c5.larg-x6, m5.large], resource_limits: [{min_instance_count: 4318}],
  labels: [{key: karpenter.sh/key-x7, value: value-x8}], taints: [{key: taint-x9, value: a, effect: NoSchedule}]}`,
	"Palette": `
spectrocloud_cluster_openstack.a: {machine_pool: [{name: plane-x1, count: 1, instance_type: type-x2, control_plane: true},
  {name: plane-x1, count: 3, instance_type: a, control_plane: true}]}`,
	"an upgrade": `
kubernetes_manifest.class: {manifest: {apiVersion: karpenter.k8s.aws/v1beta1, kind: EC2NodeClass, metadata: {name: class-x1}, spec: {
  role: role-x2, amiFamily: AL2, subnetSelectorTerms: [{id: subnet-x3}], securityGroupSelectorTerms: [{id: sg-0a1b}]}}}
kubernetes_manifest.pool: {manifest: {apiVersion: karpenter.sh/v1beta1, kind: NodePool, metadata: {name: pool-x4}, spec: {disruption: {expireAfter: time-x5},
  template: {spec: {nodeClassRef: {name: class-x1}, kubelet: {maxPods: 4317}, requirements: []}}}}}`,
}

// mirror returns true at each value that is the secret, as after_sensitive does.
func mirror(value any, secret string) any {
	switch value := value.(type) {
	case map[string]any:
		marks := map[string]any{}
		for key, member := range value {
			marks[key] = mirror(member, secret)
		}
		return marks
	case []any:
		marks := []any{}
		for _, item := range value {
			marks = append(marks, mirror(item, secret))
		}
		return marks
	}
	return fmt.Sprint(value) == secret
}

// planOf returns a plan that creates the resources, or that changes their secret.
func planOf(t *testing.T, resources, secret string, marked, update bool) []byte {
	var after, before map[string]any
	if err := yaml.Unmarshal([]byte(resources), &after); err != nil {
		t.Fatal(err)
	}
	actions := []string{"create"}
	if update {
		actions = []string{"update"}
		_ = yaml.Unmarshal([]byte(strings.ReplaceAll(resources, secret, "1"+secret)), &before) // it parsed with the secret
	}
	var changes []any
	for _, address := range slices.Sorted(maps.Keys(after)) {
		change := map[string]any{"actions": actions, "before": before[address], "after": after[address]}
		if marked {
			change["after_sensitive"] = mirror(after[address], secret)
		}
		kind, _, _ := strings.Cut(address, ".")
		changes = append(changes, map[string]any{"address": address, "mode": "managed", "type": kind, "change": change})
	}
	data, err := json.Marshal(map[string]any{"format_version": "1.2", "resource_changes": changes})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A value that a plan marks is in no output but a whole document, whichever document the output is about.
func TestNoMarkedValueOfASetIsShown(t *testing.T) {
	inFolder(t, map[string]string{"app.yaml": `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeSelector: {team: other},
  containers: [{name: c, image: i, resources: {requests: {cpu: 8}}}]}}`})
	shown := func(plan []byte) (text string) {
		if err := os.WriteFile("plan.json", plan, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, args := range []string{"check", "check -o json", "diff", "diff -o json", "fit app.yaml", "fit -o json app.yaml", "timeline --for 1h"} {
			got := execute("", append(strings.Fields(args), "plan.json")...)
			text += got.stdout + got.stderr
		}
		for _, target := range []string{"karpenter", "karpenter.sh/v1"} {
			text += execute("", "convert", "--to", target, "plan.json").stderr
		}
		return text
	}
	candidate := regexp.MustCompile(`[\w./-]*[-_][xy]\d\b|\b431\dm?\b|Bottlerocket`)
	for name, resources := range resourcesWithSecrets {
		secrets, showsUnmarked := slices.Compact(slices.Sorted(slices.Values(candidate.FindAllString(resources, -1)))), 0
		unmarked := shown(planOf(t, resources, "", false, false))
		for i, secret := range secrets {
			if strings.Contains(unmarked, secret) {
				showsUnmarked++
			}
			if testing.Short() && i%5 != 0 {
				continue
			}
			for _, update := range []bool{false, true} {
				for line := range strings.Lines(shown(planOf(t, resources, secret, true, update))) {
					if strings.Contains(line, secret) {
						t.Errorf("%s: %s shows in %s", name, secret, line)
					}
				}
			}
		}
		if showsUnmarked == 0 {
			t.Errorf("%s: no value shows even if it is not marked", name)
		}
	}
}
