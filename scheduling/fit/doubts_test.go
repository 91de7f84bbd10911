package fit_test

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

func TestAnAnswerSaysWhatItLeavesOut(t *testing.T) {
	small := []poolText{{types: "m5.large"}}
	daemon := func(requests, more string) [][3]string { return [][3]string{{"agent", requests, more}} }
	const placed, doubted = "web 1x1 m5.large", "web 1x1 m5.large; not-modelled"
	const sidecar = "initContainers: [{name: proxy, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 80}]}]"
	runScenarios(t, []scenario{
		{name: "a sidecar's host port", pools: small, pod: sidecar, want: doubted, says: "initContainers"},
		{name: "a sidecar's own port", pools: small, pod: strings.Replace(sidecar, ", hostPort: 80", "", 1), want: placed},
		{name: "Windows, unselected", pools: small, pod: "os: {name: windows}", want: doubted, says: "kubernetes.io/os"},
		{name: "Windows, selected", pools: small, pod: "os: {name: windows}, nodeSelector: {kubernetes.io/os: windows}", want: "pending 1: web requirements"},
		{name: "Linux", pools: small, pod: "os: {name: linux}", want: placed},
		{name: "a daemon's RuntimeClass", pools: small, daemons: daemon("", "runtimeClassName: kata"), want: doubted, says: `DaemonSet "agent": spec.template.spec.runtimeClassName`},
		{name: "a daemon elsewhere", pools: small, daemons: daemon("", "runtimeClassName: kata, nodeSelector: {team: a}"), want: placed},
		{name: "a daemon on one node", pools: small, daemons: daemon("", "nodeName: a"), want: doubted, says: "nodeName"},
		{name: "a daemon's huge pages", pools: small, daemons: daemon("hugepages-2Mi: 2Mi", ""), want: "pending 1: web resources; not-modelled", says: "NodeOverlay"},
		{name: "a newer type", pools: []poolText{{types: "m5.large, m99.24xlarge"}}, requests: "cpu: 9", want: "pending 1: web resources", says: "leaves out m99.24xlarge"},
		{
			name: "a newer family", pools: []poolText{{requirements: expression(aws+"family", "In", "t3, m99")}}, requests: "cpu: 9",
			want: "pending 1: web resources", says: "leaves out m99, which the pool names and the catalogue lacks",
		},
	})
}

func TestReasonsUseOceansNames(t *testing.T) {
	for _, test := range []struct{ cluster, spec, says string }{
		{"maxSize: 9", "resourceLimits: [{maxInstanceCount: 2}]", "maxInstanceCount is 2"},
		{"maxSize: 2", "resourceLimits: [{maxInstanceCount: 9}]", "the cluster's maxSize is 2"},
		{"maxSize: 2", "resourceLimits: [{maxInstanceCount: -1}]", "the cluster's maxSize is 2"},
		{"autoscaler: {resourceLimits: {maxVcpu: 4}}", "", "the cluster's maxVcpu is 4"},
		{"maxSize: 2", "instanceTypes: [m5.large, m99.large]", "leaves out m99.large"},
	} {
		pools := fit.OceanPools(overlay[ocean.AWSCluster](t, "useAsTemplateOnly: true, whitelists: [m5.large]", test.cluster), overlay[ocean.AWSLaunchSpec](t, test.spec))
		cluster, err := fit.NewCluster(fit.Config{Catalog: ec2.Catalog(), Pools: pools})
		if err != nil {
			t.Fatal(err)
		}
		if answer := answerOf(t, cluster, appOf(podText(t, "cpu: 2", ""), 3)); answer.Fits() || !strings.Contains(answer.Reasons[0].Message, test.says) {
			t.Errorf("%+v: got %v", test, answer.Reasons)
		}
		if answer := answerOf(t, cluster, appOf(podText(t, "cpu: 2", ""), 2)); !answer.Fits() {
			t.Errorf("%+v: two pods do not fit: %v", test, answer.Reasons)
		}
	}
}
