package palette_test

import (
	"strings"
	"testing"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/palette"
)

func TestWhichCloudAPlainPoolIsOf(t *testing.T) {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, palette.System())
	if err != nil {
		t.Fatal(err)
	}
	const onGoogle = "{name: a, size: 1, instanceType: b, subnet: c}"
	for _, r := range []struct{ file, text, want string }{
		{"a.yaml", "{name: a, instanceType: b, amiType: c}", "palette-eks-pool"},
		{"a.yaml", onGoogle, "fits palette-gcp-pool, palette-gke-pool;"},
		{"palette-gke-pool/a.yaml", onGoogle, "fits palette-gcp-pool, palette-gke-pool;"},
		{"a.palette-aws-pool.yaml", onGoogle, "fits palette-gcp-pool, palette-gke-pool;"},
		{"a.palette-gke-pool.yaml", onGoogle, "palette-gke-pool"},
	} {
		o := reader.Read(nodespec.File{Name: r.file, Data: []byte(r.text)}).Objects()[0]
		if err := o.Err(); err != nil && (!strings.HasPrefix(r.want, "fits") || !strings.Contains(err.Error(), r.want)) || err == nil && o.Kind.Name != r.want {
			t.Errorf("%s: got %v, %v; want %s", r.file, o.Kind, err, r.want)
		}
	}
}

func TestAPlainPoolHasTheCloudOfThoseBesideIt(t *testing.T) {
	reader, _ := nodespec.NewReader(nodespec.ReadOptions{}, palette.System())
	file := func(name, text string) nodespec.File { return nodespec.File{Name: name, Root: ".", Data: []byte(text)} }
	plain := file("a/plane.yaml", "{name: a, size: 2, isControlPlane: true}")
	const onOpenStack = "{name: b, size: 1, flavorConfig: {name: c}}"

	results := reader.Read(plain, file("a/workers.yaml", onOpenStack)).Check()
	if len(results) != 2 || results[0].Object.Kind.Name != "palette-openstack-pool" || results[0].Valid() {
		t.Errorf("beside a pool of OpenStack: %v", results)
	}
	skipped := reader.Read(plain, file("b/workers.yaml", onOpenStack)).Skipped()
	if len(skipped) != 1 || !strings.Contains(skipped[0].Type, "palette-maas-pool or palette-openstack-pool") {
		t.Errorf("alone in its folder: %v", skipped)
	}
}
