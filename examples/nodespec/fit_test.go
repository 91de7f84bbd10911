package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

func TestFit(t *testing.T) {
	const oneType = `{"InstanceTypes": [{"InstanceType": "m5.large", "VCpuInfo": {"DefaultVCpus": 4}, "MemoryInfo": {"SizeInMiB": 32768},
		"SupportedUsageClasses": ["spot"], "SupportedVirtualizationTypes": ["hvm"], "ProcessorInfo": {"SupportedArchitectures": ["x86_64"]},
		"NetworkInfo": {"Ipv4AddressesPerInterface": 10, "NetworkCards": [{"MaximumNetworkInterfaces": 3}]}}]}`
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: "a\e[2J"}, spec: {containers: [{name: a}], nodeName: b, nodeSelector: {"k\e": v}}}`
	for _, test := range []struct {
		stdin, args string
		status      int
		says        string
	}{
		{"", "fit -o json pending", output.StatusRefused, `"pending":3,"onRunning":0,"nodes":[],"reasons":[{"pool":"web","code":"resources",`},
		{oneType, "fit --catalog - pending", output.StatusFine, "web: 1 node with 3 pods, on m5.large"},
		{oneType, "check --strict --catalog - pending", output.StatusRefused, `there is no instance type "c5.large"`},
		{"{}", "fit --catalog - pending", output.StatusUsage, "-: InstanceTypes: "},
		{"", "fit pending placed", output.StatusRefused, `Deployment default/search in placed/apps.yaml:1: 3 pods on 3 new nodes`},
		{"", "fit --zones a,,b pending", output.StatusUsage, "zones[1]"},
		{"", "fit pending/pools.yaml", output.StatusUsage, "there is no workload"},
		{"", "fit", output.StatusUsage, "or --cluster a dump"},
		{"", "fit --cluster= placed", output.StatusUsage, "--cluster needs the name of a file"},
		{"", "fit --by node placed", output.StatusUsage, "must be pool or workload"},
		{"", "fit --by pool --alone placed", output.StatusUsage, "leave out --alone"},
		{"", "fit --by pool --pending placed", output.StatusUsage, "leave out one"},
		{"", "fit --by pool -o json pending", output.StatusRefused, "total: 3 pods pending"},
		{"", "fit --cluster running/dump.json", output.StatusFine, "total: no pod waits for a node"},
		{"{}", "fit --cluster - -", output.StatusUsage, "this is no Kubernetes object"},
		{"m5.xlarge: 2", "fit --prices - placed", output.StatusFine, "on m5.xlarge, r5.large\nprices: -; spot is not priced\ntotal: 3 pods on 3 new nodes, at 6.00 an hour\n"},
		{"m5.xlarge: 2", "fit --prices - -o json placed", output.StatusFine, `"instanceTypes":["m5.xlarge","r5.large"],"cheapest":"m5.xlarge"`},
		{"t3.nano: 2", "fit --prices - placed", output.StatusFine, "r5.large\ntotal: 3 pods on 3 new nodes, with no price\n"},
		{"t3.nano: 2", "fit --prices - --by pool -o json placed", output.StatusFine, `"hourly":0,"unpriced":3}`},
		{"m5.xlarge: -2", "fit --prices - placed", output.StatusUsage, "-:1: m5.xlarge: -2: must be from 0"},
		{pod, "fit pending/pools.yaml -", output.StatusRefused, `needs the label k\x1b (v)`},
		{pod, "fit -o json pending/pools.yaml -", output.StatusRefused, `"warnings":[{"code":"not-modelled","message":"spec.nodeName: `},
	} {
		got := execute(test.stdin, strings.Fields(test.args)...)
		if said := got.stdout + got.stderr; got.status != test.status || !strings.Contains(said, test.says) || strings.Contains(said, "\x1b") {
			t.Errorf("%s: status %d, want %d and %s:\n%s", test.args, got.status, test.status, test.says, said)
		}
	}
}

const limitedPool = `{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: web}, spec: {limits: {cpu: 4}, template: {spec: {
  nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: a}, requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m5.large]}]}}}}`

// oneCPU is a Deployment of which an m5.large holds one pod.
func oneCPU(name, replicas string) string {
	return "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: " + name + "}, spec: {replicas: " + replicas +
		", template: {spec: {containers: [{name: a, resources: {requests: {cpu: 1}}}]}}}}\n"
}

func TestFitPlacesWorkloadsTogether(t *testing.T) {
	inFolder(t, map[string]string{"pool.yaml": limitedPool, "apps.yaml": oneCPU("first", "1") + oneCPU("second", "2")})
	const (
		second = `Deployment shop/second: 1 of 2 pods pending, 1 on 1 new node
  web: limits[cpu] is 4, of which 0 is left, and the smallest type that holds the pod, m5.large, counts as 2; raise the limit (limits)
  web: 1 node with 1 pod, on m5.large
`
		first = "Deployment shop/first: 1 pod on 1 new node\n  web: 1 node with 1 pod, on m5.large\n"
		end   = `warning: pool "web": its EC2NodeClass "a" was not given, so AL2023 with a 20Gi disk and the kubelet's defaults is assumed (node-class-assumed)
prices: list prices of us-east-1 on 2026-07-20, in US dollars an hour, on demand, Linux; spot is not priced
total: 1 of 3 pods pending, 2 on 2 new nodes, at 0.192 an hour
`
	)
	for flags, want := range map[string]string{
		"":          second + first + end,
		"--pending": second + end,
		"--by pool": `web: 2 pods on 2 new nodes, at 0.192 an hour
  cpu: the new nodes' pods ask 2; the pool has 4 of its limit of 4 (100%)
  memory: the new nodes' pods ask 0; the pool has 15154Mi
` + end,
		"--by pool -o json": `{"pool":"web","newNodes":2,"pods":2,"requests":{"cpu":"2","memory":"0"},"capacity":{"cpu":"4","memory":"15154Mi"},"limits":{"cpu":"4"},"hourly":0.192}` + "\n",
	} {
		got := execute("", strings.Fields("fit . "+flags)...)
		if diff := cmp.Diff(want, got.stdout); diff != "" || got.status != output.StatusRefused {
			t.Errorf("%s: status %d: %s", flags, got.status, diff)
		}
	}
	lines := strings.Split(execute("", "fit", "-o", "json", ".").stdout, "\n")
	if len(lines) != 3 || !strings.Contains(lines[0], `"name":"first"`) || execute("", "fit", "-o", "json", "--pending", ".").stdout != lines[1]+"\n" {
		t.Errorf("JSON is not in the order of the input, or --pending keeps another line: %q", lines)
	}
	expect(t, output.StatusFine, "total: 0 of 3 pods pending, with each workload alone", "fit", "--alone", ".")
}

func TestFitLeavesOutNoWorkload(t *testing.T) {
	inFolder(t, map[string]string{
		"base/pool.yaml": limitedPool, "base/app.yaml": oneCPU("app", "1"), "base/kustomization.yaml": "resources: [pool.yaml, app.yaml]",
		"prod/kustomization.yaml":   "resources: [../base]\nreplicas: [{name: app, count: 3}]",
		"broken/kustomization.yaml": "resources: [app.yaml]", "broken/app.yaml": "apiVersion: apps/v1\nkind: Deployment\n\tspec: [",
		"retired.yaml": strings.Replace(oneCPU("old", "1"), "apps/v1", "extensions/v1beta1", 1), "unfilled.yaml": oneCPU("named", "'${N}'"),
	})
	expect(t, output.StatusFine, "total: 1 pod on 1 new node", "fit", "base")
	expect(t, output.StatusRefused, "total: 1 of 3 pods pending", "fit", "prod")
	expect(t, output.StatusRefused, "broken/kustomization.yaml: does not build", "fit", "base", "broken")
	expect(t, output.StatusRefused, "that leaves out 1 workload with an error", "fit", "base", "retired.yaml")
	expect(t, output.StatusRefused, "this looks like a placeholder", "fit", "base", "unfilled.yaml")
}

func TestFitReadsADumpHoweverItComes(t *testing.T) {
	const secret = "HUNTER2"
	want := execute("", "fit", "--cluster", "waiting/dump.json")
	dump := strings.ReplaceAll(readFile(t, "waiting/dump.json"), `"containers": [{`, `"newer": 1, "containers": [{"env": [{"name": "KEY", "value": "`+secret+`"}], `)
	dump = strings.ReplaceAll(dump, `"ownerReferences"`, `"annotations": {"key": "`+secret+`"}, "ownerReferences"`)
	asYAML, err := yaml.JSONToYAML([]byte(dump))
	if err != nil {
		t.Fatal(err)
	}
	without := func(kind string) string {
		var list struct{ Items []json.RawMessage }
		if err := json.Unmarshal([]byte(dump), &list); err != nil {
			t.Fatal(err)
		}
		var kept strings.Builder
		for _, item := range list.Items {
			if !strings.Contains(string(item), `", "kind": "`+kind+`", "metadata"`) {
				kept.WriteString("---\n" + string(item) + "\n")
			}
		}
		return kept.String()
	}
	large := dump + strings.Repeat(" ", tree.Largest)
	inFolder(t, map[string]string{
		"json/dump.json": dump, "yaml/dump.yaml": string(asYAML), "large/dump.json": large,
		"cut/dump.json": dump[:strings.Index(dump, secret)+len(secret)], "cut-yaml/dump.yaml": string(asYAML[:strings.LastIndex(string(asYAML), "- apiVersion")]),
		"unclaimed/dump.yaml": without("NodeClaim"), "no-volumes/dump.yaml": without("PersistentVolume"), "no-class/dump.yaml": without("EC2NodeClass"),
	})
	for _, args := range []string{"--cluster json/dump.json", "--cluster yaml/dump.yaml", "--cluster -", "-", "json", "yaml", "large", "--cluster json/dump.json json"} {
		if got := execute(dump, strings.Fields("fit "+args)...); got.status != output.StatusRefused || got.stdout != want.stdout || strings.Contains(got.stderr, "skipped") {
			t.Errorf("%s: %+v, want %s", args, got, want.stdout)
		}
	}
	for args, says := range map[string]string{
		"--cluster cut/dump.json": "truncated", "cut": "truncated", "cut/dump.json": "truncated", "--cluster cut-yaml/dump.yaml": "truncated", "cut-yaml": "truncated",
		"--cluster unclaimed/dump.yaml": snapshot.Command, "unclaimed": "no nodeclaims", "no-volumes": "no persistentvolumes", "no-class": "no ec2nodeclasses",
		"--cluster json/dump.json large": "another dump has the pool", "--cluster gone.json": "gone.json: ",
	} {
		got := execute("", strings.Fields("fit "+args)...)
		if got.status != output.StatusUsage || got.stdout != "" || !strings.Contains(got.stderr, says) || strings.Contains(got.stderr, secret) {
			t.Errorf("%s: %+v, want %s", args, got, says)
		}
	}
	expect(t, output.StatusRefused, "and another was given", "fit", "--cluster", "json/dump.json", "yaml")
}
