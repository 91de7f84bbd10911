package terraform_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/stateful"
)

type object = map[string]any

func systems() []nodespec.System {
	return []nodespec.System{karpenter.System(), ocean.System(), stateful.System(), palette.System()}
}

func readFile(file nodespec.File) *nodespec.Set {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, systems()...)
	if err != nil {
		panic(err)
	}
	return reader.Read(file)
}

func read(data []byte) *nodespec.Set { return readFile(nodespec.File{Name: "plan.json", Data: data}) }

// change is an item of resource_changes, with its values in YAML. By default the actions follow from the values.
type change struct {
	address, actions                  string
	before, after, unknown, sensitive string
}

func parse(text string) (value any) {
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		panic(fmt.Sprintf("%s: %v", text, err))
	}
	return value
}

func (c change) item() object {
	actions := "update"
	if c.before == "" {
		actions = "create"
	} else if c.after == "" {
		actions = "delete"
	}
	names := strings.Split(c.address, ".") // the last key has no dot
	return object{"address": c.address, "mode": "managed", "type": names[len(names)-2], "change": object{
		"actions": strings.Fields(cmp.Or(c.actions, actions)), "before": parse(c.before), "after": parse(c.after),
		"after_unknown": parse(cmp.Or(c.unknown, "{}")), "before_sensitive": false, "after_sensitive": parse(cmp.Or(c.sensitive, "{}")),
	}}
}

func planOf(configuration string, changes ...change) []byte {
	items := []object{}
	for _, c := range changes {
		items = append(items, c.item())
	}
	return []byte(text(object{"format_version": "1.2", "resource_changes": items, "configuration": object{"root_module": parse(configuration)}}))
}

func text(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// findings returns all that a check finds, with the addresses.
func findings(set *nodespec.Set) (all nodespec.Findings) {
	for _, result := range set.Check() {
		all = append(all, result.Object.Locate(append(result.Report.Errors, result.Report.Warnings...))...)
		if result.Err != nil {
			all = append(all, nodespec.Finding{Message: result.Err.Error()})
		}
	}
	return all
}

// places returns each finding's path, and a warning's code.
func places(set *nodespec.Set) (all []string) {
	for _, f := range findings(set) {
		all = append(all, strings.TrimSpace(f.Path+" "+f.Code))
	}
	return all
}

func changes(t interface{ Fatal(...any) }, set *nodespec.Set) (all []string) {
	comparison, err := set.DiffPlan()
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range comparison.Differences {
		for _, c := range d.Changes {
			all = append(all, c.String())
		}
	}
	return all
}

// body returns the attributes of a kubectl_manifest.
func body(manifest string, more ...string) string {
	return "{" + strings.Join(append(more, "yaml_body: "+text(manifest)), ", ") + "}"
}

// pool returns a NodePool with more in its template's spec, and more in its own.
func pool(inTemplate, inSpec string) string {
	return "{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: web}, spec: {template: {spec: " +
		"{nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}, requirements: [], " + inTemplate + "}}, " + inSpec + "}}"
}

func wantContains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to hold %q", got, want)
	}
}
