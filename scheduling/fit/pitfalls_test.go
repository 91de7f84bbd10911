package fit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

// folderCase is some files, their answers as placeFolder words them, and a part of a reason or a warning.
type folderCase struct{ name, files, want, says string }

func runFolderCases(t *testing.T, cases []folderCase) {
	t.Helper()
	for _, c := range cases {
		files := folder{"a.yaml": c.files}
		placed, _ := fit.PlaceSet(readFolder(t, files), fit.SetConfig{Catalog: ec2.Catalog()})
		if got, said := placeFolder(t, files, fit.SetConfig{}), fmt.Sprint(placed.Results); got != c.want || !strings.Contains(said, c.says) {
			t.Errorf("%s:\ngot  %s\nwant %s\nsaid %s\nwant %s", c.name, got, c.want, said, c.says)
		}
	}
}

func asking(requests, pod string) string {
	return strings.Replace(appFile("Deployment", "app", "", pod), "cpu: 1", requests, 1)
}

func tainted(pool, key string) string {
	return strings.Replace(pool, "requirements:", "taints: [{key: "+key+", effect: NoSchedule}], requirements:", 1)
}

func TestPitfalls(t *testing.T) {
	const placed = "app: web 1x1 m5.large"
	small, class, app := poolFile(typesAre("m5.large"), ""), classFile(""), asking("cpu: 1", "")
	classWith := func(spec string) string { return strings.Replace(class, "role: nodes", "role: nodes, "+spec, 1) }
	withStatus := func(status string) string { return strings.Replace(class, "spec:", "status: {"+status+"}, spec:", 1) }
	daemon := func(name, pod, container string) string {
		return "---\n{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: " + name + "}, spec: {template: {spec: {" + pod + " containers: [{name: a, " + container + "}]}}}}\n"
	}
	bottlerocket := func(system, data string) string {
		return strings.Replace(classWith("blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 4Gi}"+system+"}, {deviceName: /dev/xvdb, ebs: {volumeSize: 200Gi}"+data+"}]"),
			"al2023@v20260901", "bottlerocket@latest", 1)
	}
	const root, tolerant = ", rootVolume: true", "tolerations: [{operator: Exists}],"
	disk, otherDevice := asking("ephemeral-storage: 50Gi", ""), "blockDeviceMappings: [{deviceName: /dev/sda1, ebs: {volumeSize: 200Gi}%s}]"
	gpu := tainted(poolFile(typesAre("g5.xlarge"), ""), "nvidia.com/gpu") + class + asking("nvidia.com/gpu: 1", tolerant)
	inZone := func(zone string) string {
		return asking("cpu: 1", "nodeSelector: {topology.kubernetes.io/zone: "+zone+"},")
	}
	inRegion := func(region string) string {
		return poolFile(typesAre("m5.large")+", "+expression("topology.kubernetes.io/zone", "In", "eu-west-1a"), "") + class +
			asking("cpu: 1", "nodeSelector: {topology.kubernetes.io/region: "+region+"},")
	}
	claimed := func(zone string) string {
		return appFile("StatefulSet", "app", "volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: gp3}}],", "") +
			"---\n{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, volumeBindingMode: WaitForFirstConsumer, " +
			"allowedTopologies: [{matchLabelExpressions: [{key: topology.ebs.csi.aws.com/zone, values: [" + zone + "]}]}]}\n"
	}
	oneSubnet := small + withStatus("subnets: [{id: subnet-1, zone: z1}]")
	runFolderCases(t, []folderCase{
		{"the system's disk is counted", small + bottlerocket(root, "") + disk, "app: pending 1: web resources", "move rootVolume: true"},
		{"and with that remedy", small + bottlerocket("", root) + disk, placed, ""},
		{"a disk on another device", small + classWith(fmt.Sprintf(otherDevice, "")) + disk, "app: pending 1: web resources", "give it rootVolume: true"},
		{"and with that remedy", small + classWith(fmt.Sprintf(otherDevice, root)) + disk, placed, ""},
		{"a disk that is only assumed", small + disk, placed + "; node-class-assumed; node-class-assumed", "larger disk"},
		{"a driver's taint", tainted(small, "ebs.csi.aws.com/agent-not-ready") + class + app, "app: pending 1: web taint", "startupTaints"},
		{"and with that remedy", strings.Replace(tainted(small, "ebs.csi.aws.com/agent-not-ready"), "taints", "startupTaints", 1) + class + app, placed, ""},
		{"more pods than addresses", small + classWith("kubelet: {maxPods: 30}") + daemon("aws-node", "", "") + app, placed + "; too-few-addresses", "ENABLE_PREFIX_DELEGATION"},
		{"as many", small + classWith("kubelet: {maxPods: 29}") + daemon("aws-node", "", "") + app, placed, ""},
		{"and with that remedy", small + classWith("kubelet: {maxPods: 30}") + daemon("aws-node", "", "env: [{name: ENABLE_PREFIX_DELEGATION, value: 'true'}]") + app, placed, ""},
		{"a GPU plugin that is kept off", gpu + daemon("nvidia-device-plugin", "", ""), "app: web 1x1 g5.xlarge; no-device-plugin", "give the DaemonSet a toleration"},
		{"and with that remedy", gpu + daemon("nvidia-device-plugin", tolerant, ""), "app: web 1x1 g5.xlarge", ""},
		{"no plugin among the files", gpu, "app: web 1x1 g5.xlarge", ""},
		{"a zone with a subnet", oneSubnet + inZone("z1"), placed, ""},
		{"a zone with none", oneSubnet + inZone("z2"), "app: pending 1: web requirements", "subnets only in z1"},
		{"a storage class's zone", oneSubnet + claimed("z1"), placed, ""},
		{"and another", oneSubnet + claimed("z2"), "app: pending 1: web requirements", "for its volume"},
		{
			"images of one architecture", poolFile(typesAre("m5.large, m6g.large"), "") + app +
				withStatus("amis: [{id: ami-1, requirements: ["+expression("kubernetes.io/arch", "In", "amd64")+"]}]"), placed, "",
		},
		{"a zone's region", inRegion("eu-west-1"), placed, ""},
		{"another region", inRegion("us-east-1"), "app: pending 1: web requirements", "region"},
		{"a pod that Karpenter passes over", small + class + asking("cpu: 1", "nodeSelector: {karpenter.sh/team: a},"), "app: pending 1: web requirements; pod-ignored", "select by another label (requirements)"},
		{"a workload twice", small + class + app + app, placed + " | " + placed + "; not-modelled", "the Deployment at a.yaml:6 has this name too"},
	})
}

func TestNoPodIsPendingForAPlaceholder(t *testing.T) {
	const doubted = "app: web 1x1 m5.large; placeholder"
	pool := poolFile(typesAre("m5.large"), "") + classFile("")
	runFolderCases(t, []folderCase{
		{"a selector", pool + asking("cpu: 1", "nodeSelector: {team: '${T}'},"), doubted, "spec.template.spec.nodeSelector[team]: it has a ${NAME}"},
		{"the rest of it counts", pool + asking("cpu: 1", "nodeSelector: {team: '${T}', a: b},"), "app: pending 1: web requirements; placeholder", "the label a"},
		{"its key", pool + asking("cpu: 1", "nodeSelector: {'${K}': a},"), doubted, "taken as not set"},
		{"an affinity", pool + asking("cpu: 1", "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: ["+
			expression("team", "In", "'${T}'")+"]}]}}},"), doubted, "taken as met"},
		{"a toleration", tainted(pool, "team") + asking("cpu: 1", "tolerations: [{key: '${T}', operator: Exists}],"), doubted, "tolerations[0]"},
		{"a request", pool + asking("cpu: '${CPU}'", ""), doubted, "requests[cpu]"},
		{"the number of pods", pool + appFile("Deployment", "app", "replicas: '${N}',", ""), doubted, "spec.replicas"},
		{"a name", pool + appFile("Deployment", "'${APP}'", "", "serviceAccountName: '${APP}',"), "${APP}: web 1x1 m5.large", ""},
	})
}

func TestNoErrorShowsWhatAPodIsStartedWith(t *testing.T) {
	for _, container := range []string{"env: [{name: PIN, value: 271828}]", "env: a271828", "args: [271828]", "command: a271828"} {
		app := strings.Replace(asking("cpu: 1", ""), "name: a,", "name: a, "+container+",", 1)
		if got := placeFolder(t, folder{"a.yaml": app}, fit.SetConfig{}); !strings.Contains(got, "must be a") || strings.Contains(got, "271828") {
			t.Errorf("%s: %s", container, got)
		}
	}
	if got := placeFolder(t, folder{"a.yaml": appFile("Deployment", "app, annotations: {pin: 271828}", "", "")}, fit.SetConfig{}); !strings.Contains(got, "annotations[pin]") || strings.Contains(got, "271828") {
		t.Errorf("an annotation: %s", got)
	}
}

func TestAClashGivesTheUnitOfASize(t *testing.T) {
	for label, unit := range map[string]string{"memory": "in MiB", "gpu-memory": "in MiB", "local-nvme": "in GB", "network-bandwidth": "in Mb", "ebs-bandwidth": "in Mb"} {
		warnings := readFolder(t, folder{"a.yaml": poolFile(expression(aws+label, "In", "'3'"), "")}).Check()[0].Report.Warnings
		if said := warnings.Error(); !strings.Contains(said, "no-instance-type") || !strings.Contains(said, unit) {
			t.Errorf("%s: %s, want %s", label, said, unit)
		}
	}
}

func TestAnOceanPoolShowsItsTypes(t *testing.T) {
	cluster := overlay[ocean.AWSCluster](t, "whitelists: [m5.large, c5.large]")
	pools := fit.OceanPools(cluster, overlay[ocean.AWSLaunchSpec](t, "instanceTypes: [r5.large]"),
		overlay[ocean.AWSLaunchSpec](t, "instanceTypesFilters: {includeFamilies: [m5], maxVcpu: 4}"))
	for i, want := range [][]string{{"r5.large"}, {"m5.large", "m5.xlarge"}, {"c5.large", "m5.large"}} {
		if got := pools[i].InstanceTypes(ec2.Catalog()); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", pools[i].Name, got, want)
		}
	}
	if listed := pools[0].Requirements; len(listed) != 1 || !slices.Equal(listed[0].Values, []string{"r5.large"}) {
		t.Errorf("its requirements are %v", listed)
	}
}
