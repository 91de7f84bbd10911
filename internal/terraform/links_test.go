package terraform_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The references are as OpenTofu 1.11 writes them.
func TestALaunchSpecFindsItsCluster(t *testing.T) {
	const (
		specFrom = "{address: " + spec + ", expressions: {ocean_id: {references: "
		makes    = "module: {outputs: {id: {expression: {references: ['" + cluster + "[0].id', '" + cluster + "[0]', " + cluster + "]}}}}"
		takes    = "module: {resources: [" + specFrom + "[var.id]}}}]}"
	)
	calls := func(references string) string {
		return "{module_calls: {c: {" + makes + "}, s: {expressions: {id: {references: [" + references + "]}}, " + takes + "}}}"
	}
	own := func(references string) string { return "{resources: [" + specFrom + "[" + references + "]}}}]}" }
	for name, row := range map[string]struct {
		configuration, spec, id string
		clusters                []string // the first is the one that is meant
		none                    bool
	}{
		"by id":              {spec: spec, id: "o-0", clusters: []string{"module.c." + cluster, cluster}},
		"another's id":       {spec: spec, id: "o-9", clusters: []string{cluster}, none: true},
		"no configuration":   {spec: spec, clusters: []string{cluster}, none: true},
		"by reference":       {configuration: own(cluster + ".id, " + cluster), spec: spec, clusters: []string{cluster, cluster + "b"}},
		"under count":        {configuration: own(cluster + ", count.index"), spec: spec + "[1]", clusters: []string{cluster + "[1]", cluster + "[0]"}},
		"any of several":     {configuration: own(cluster), spec: spec, clusters: []string{cluster + "[1]", cluster + "[0]"}, none: true},
		"one or the other":   {configuration: own(cluster + ".id, " + cluster + ", var.id"), spec: spec, clusters: []string{cluster}, none: true},
		"through a local":    {configuration: own("local.id"), spec: spec, clusters: []string{cluster}, none: true},
		"through modules":    {configuration: calls("module.c.id, module.c"), spec: "module.s." + spec, clusters: []string{"module.c." + cluster + "[0]", cluster}},
		"a module's key":     {configuration: calls(`'module.c["a.b"].id', 'module.c["a.b"]'`), spec: "module.s." + spec, clusters: []string{`module.c["a.b"].` + cluster + "[0]", `module.c["a"].` + cluster + "[0]"}},
		"modules, each key":  {configuration: calls("module.c, each.key"), spec: `module.s["a.b"].` + spec, clusters: []string{`module.c["a.b"].` + cluster + "[0]", `module.c["a"].` + cluster + "[0]"}},
		"a variable at root": {configuration: own("var.id"), spec: spec, clusters: []string{cluster}, none: true},
	} {
		t.Run(name, func(t *testing.T) {
			resources := []change{{address: row.spec, after: "{instance_types: [c5.large]}", unknown: "{ocean_id: true}"}}
			if row.id != "" {
				resources[0].after, resources[0].unknown = "{instance_types: [c5.large], ocean_id: "+row.id+"}", ""
			}
			for i, address := range row.clusters {
				resources = append(resources, change{address: address, after: clusterWith("whitelist: [m5.large], id: o-" + text(i))})
			}
			set := read(planOf(row.configuration, resources...))
			link := set.Objects()[0].Link("oceanId")
			if row.none {
				if link != nil || places(set) != nil {
					t.Errorf("linked to %v, with %v", link, findings(set))
				}
				return
			}
			if link == nil || link.Address != row.clusters[0] {
				t.Fatalf("linked to %v, want %s", link, row.clusters[0])
			}
			if diff := cmp.Diff([]string{row.spec + ": instance_types[0] type-not-allowed"}, places(set)); diff != "" {
				t.Fatalf("(-want +got):\n%s", diff)
			}
			wantContains(t, findings(set)[0].Message, row.clusters[0])
		})
	}
}
