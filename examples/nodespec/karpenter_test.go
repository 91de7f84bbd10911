package main

import (
	"strings"
	"testing"
)

func TestKarpenterCommands(t *testing.T) {
	web, class, old := readFile(t, "samples/karpenter/web.yaml"), readFile(t, "samples/karpenter/class.yaml"), readFile(t, "edits/v1beta1.yaml")
	oldPool, oldClass, _ := strings.Cut(old, "---\n")
	inFolder(t, map[string]string{
		"web.yaml": web, "both.yaml": web + "---\n" + class, "pool.yaml": oldPool, "class.yaml": oldClass,
		"old/pool.yaml": oldPool, "old/class.yaml": oldClass, "old/map.yaml": "{apiVersion: v1, kind: ConfigMap}",
		"ubuntu.yaml":  strings.Replace(old, "AL2023", "Ubuntu", 1),
		"repairs.yaml": strings.Replace(web, "reasons: [Drifted]", "reasons: [Unhealthy]", 1),
		"lasting.yaml": strings.Replace(web, "      taints:", "      expireAfter: Never\n      taints:", 1),
	})
	const (
		spring  = "timeline --from 2027-03-26T00:00:00+01:00 --for 96h "
		upgrade = "convert --to karpenter.sh/v1 "
	)
	for _, c := range []struct {
		args        string
		status      int
		says, hides string
	}{
		{spring + "web.yaml", 0, "no budget holds back expiry", "Unhealthy"},
		{spring + "lasting.yaml", 0, "0 nodes", "expiry"},
		{"timeline --from 2027-03-27T00:00:00Z --for 24h web.yaml", 0, "2 nodes", "expiry"},
		{spring + "repairs.yaml", 0, "Unhealthy      Sat 2027-03-27 00:00  Mon 2027-03-29 00:00  2 nodes", "+01"},
		{spring + "--tz Europe/Paris web.yaml", 0, "Fri 2027-03-26 19:00 +01:00  Mon 2027-03-29 10:00 +02:00  20 nodes", "UTC"},
		{spring + "--tz Europe/Paris -o json web.yaml", 0, `"from":"2027-03-29T10:00:00+02:00","to":"2027-03-29T20:00:00+02:00","value":0`, "00Z"},
		{spring + "--tz Europe/Paris -o svg web.yaml", 0, "2027-03-26 00:00 to 2027-03-30 01:00 Europe/Paris", "UTC"},
		{"timeline --from 2027-09-03T00:00:00-04:00 --for 96h --tz America/Santiago -o svg web.yaml", 0, ">Sun 5 Sep<", "UTC"}, // a day without a midnight
		{spring + "--tz Paris web.yaml", 2, "the name of a time zone", "TRACK"},
		{"timeline --from 9999-12-31T00:00:00Z --for 48h web.yaml", 2, "past the year 9999", "TRACK"},

		{"check pool.yaml", 1, "together to karpenter.sh/v1", "skipped"},
		{"check class.yaml", 1, "together to karpenter.sh/v1", "skipped"},
		{upgrade + "pool.yaml class.yaml", 0, "maxPods: 58", "kubelet: warning"},
		{upgrade + "old", 0, "skipped: 1 document of another kind", "v1beta1"},
		{upgrade + "pool.yaml", 0, "pool.yaml:12: spec.template.spec.kubelet: warning: ", "maxPods: 58"},
		{upgrade + "ubuntu.yaml", 1, "no family Ubuntu", "kind: NodePool"},
		{upgrade + "--karpenter 1.14 class.yaml repairs.yaml", 1, "needs Karpenter 1.15", "kind: EC2NodeClass"},
		{upgrade + "both.yaml", 0, "kind: NodePool", "amiSelectorTerms"},
	} {
		got := execute("", strings.Fields(c.args)...)
		if text := got.stdout + got.stderr; got.status != c.status || !strings.Contains(text, c.says) || strings.Contains(text, c.hides) {
			t.Errorf("%s: got status %d, want %d with %q and without %q:\n%s", c.args, got.status, c.status, c.says, c.hides, text)
		}
	}
}
