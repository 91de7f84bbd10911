package terraform_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/terraform"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/stateful"
)

// input is a row of the provider's schema.
type input struct {
	kind, byDefault string
	required        bool
}

func (i input) isBlock() bool { return strings.HasSuffix(i.kind, "-of-blocks") }

// spot is a resource as we declare it, and as the provider does.
type spot struct {
	*terraform.Resource
	inputs map[string]input
}

func spotResource(t *testing.T, name string) spot {
	s := spot{terraform.ResourceOf(name), map[string]input{}}
	table, err := os.ReadFile("testdata/spot-inputs.txt")
	_, rows, found := strings.Cut(string(table), "\n"+name+"\n")
	if err != nil || !found || s.Defaults == nil {
		t.Fatalf("%s is not declared, or not in the table (%v)", name, err)
	}
	rows, _, _ = strings.Cut(rows, "\n\n")
	for row := range strings.Lines(rows) {
		_, byDefault, _ := strings.Cut(strings.TrimSpace(row), "=")
		s.inputs[strings.Fields(row)[0]] = input{strings.Fields(row)[1], byDefault, strings.Contains(row, " required")}
	}
	return s
}

func TestSpotResources(t *testing.T) {
	testSpot[ocean.AWSCluster](t, "spotinst_ocean_aws", "ocean/aws-cluster.yaml")
	testSpot[ocean.AWSLaunchSpec](t, "spotinst_ocean_aws_launch_spec", "ocean/aws-launchspec.yaml")
	testSpot[ocean.ECSCluster](t, "spotinst_ocean_ecs", "ocean/ecs-cluster.yaml")
	testSpot[ocean.ECSLaunchSpec](t, "spotinst_ocean_ecs_launch_spec", "ocean/ecs-launchspec.yaml")
	testSpot[ocean.GKECluster](t, "spotinst_ocean_gke_import", "ocean/gke-cluster.yaml")
	testSpot[ocean.GKELaunchSpec](t, "spotinst_ocean_gke_launch_spec", "ocean/gke-launchspec.yaml")
	testSpot[stateful.AzureNode](t, "spotinst_stateful_node_azure", "stateful/build-agent.yaml")
}

func testSpot[T any, M nodespec.Model[T]](t *testing.T, name, samplePath string) {
	s, model, sample := spotResource(t, name), plan.For[T](), laws.Read[T](t, "../../examples/nodespec/samples/"+samplePath)
	address := name + ".a"
	t.Run(name+"/each field is one input", func(t *testing.T) {
		left := maps.Clone(s.inputs)
		s.holdNames(t, model, model, "", "", left)
		if len(left) > 0 {
			t.Errorf("no field stands for %v", slices.Sorted(maps.Keys(left)))
		}
	})
	t.Run(name+"/a value is read back", func(t *testing.T) {
		laws.Check(t, func(t *rapid.T) {
			value := laws.Valid(sample).Draw(t, "value")
			set := read(planOf("", change{address: address, after: s.written(model, value, false)}))
			got := nodespec.ValueOf[T](set.Objects()[0])
			if got == nil {
				t.Fatalf("findings: %v", findings(set))
			}
			for _, c := range M(got).Diff(value) {
				if !s.mayLose(model, c) {
					t.Errorf("read back with %s", c)
				}
			}
		})
	})
	t.Run(name+"/an unknown value is no fault", func(t *testing.T) {
		laws.Check(t, func(t *rapid.T) {
			unknownIsNoFault(t, address, s.written(model, laws.Valid(sample).Draw(t, "value"), false))
		})
	})
	t.Run(name+"/fillers are no change", func(t *testing.T) {
		laws.Check(t, func(t *rapid.T) {
			value := laws.Valid(sample).Draw(t, "value")
			bare, filled := s.written(model, value, false), s.written(model, value, true)
			plain := places(read(planOf("", change{address: address, after: bare})))
			for _, sides := range [][2]string{{bare, filled}, {filled, bare}, {filled, filled}, {"", filled}} {
				set := read(planOf("", change{address: address, before: sides[0], after: sides[1]}))
				if got := changes(t, set); got != nil && sides[0] == filled { // a zero where there was null was written
					t.Errorf("changes: %v", got)
				}
				for _, found := range findings(set) {
					sent := sides[0] == "" && slices.Contains(s.SendsZero, strings.TrimPrefix(found.Path, address+": ")) // a create has null for it, unless it is written
					if !sent && !slices.Contains(plain, strings.TrimSpace(found.Path+" "+found.Code)) {
						t.Errorf("a finding comes of a filler: %s", found)
					}
				}
			}
		})
	})
}

// holdNames takes the input of each field below a struct out of left.
func (s spot) holdNames(t *testing.T, root, model *plan.Type, ours, theirs string, left map[string]input) {
	for _, f := range model.Fields {
		if f.Rules.Lacked {
			continue
		}
		path, attribute := ours+f.Name, theirs+s.Name(f.Name)
		key := strings.ReplaceAll(attribute, "[0]", "")
		in, ok := left[key]
		if delete(left, key); !ok {
			t.Errorf("%s is no input, or that of two fields", key)
		}
		if got := s.Spell(root, path); got != attribute {
			t.Errorf("%s is spelled %s, want %s", path, got, attribute)
		}
		if got, want := s.declaredDefault(key), in.byDefault; got != want && (got != "" || want != "0" && want != "false") && !in.required {
			t.Errorf("%s has the default %q, want %q", key, got, want)
		}
		inner := f.Type.Deref()
		if inner.Kind == plan.List {
			inner, path = inner.Elem.Deref(), path+"[0]"
		}
		if in.isBlock() != (inner.Kind == plan.Struct) {
			t.Errorf("%s is a %s, and ours a %s", key, in.kind, f.Type.Go)
		} else if in.isBlock() {
			s.holdNames(t, root, inner, path+".", attribute+"[0].", left)
		}
		if strings.HasPrefix(in.kind, "set") && f.Type.Kind == plan.List && !f.Unordered && !f.Object && f.Keys == nil {
			t.Errorf("%s is a set, and ours is compared by position", key)
		}
	}
}

func (s spot) declaredDefault(attribute string) string {
	if strings.HasSuffix(attribute, ".http_put_response_hop_limit") {
		return s.NotSet["http_put_response_hop_limit"]
	}
	for more := true; more; _, attribute, more = strings.Cut(attribute, ".") {
		if value, ok := s.Defaults[attribute]; ok {
			return value
		}
	}
	return ""
}

// mayLose reports whether a change is one that a plan cannot tell from a filler.
func (s spot) mayLose(model *plan.Type, c nodespec.Change) bool {
	path := s.Spell(model, c.Path)
	inSet := strings.Contains(path, "=") || slices.ContainsFunc(slices.Collect(maps.Keys(s.inputs)), func(attribute string) bool {
		return s.inputs[attribute].kind == "set-of-blocks" && strings.HasPrefix(strings.ReplaceAll(path, "[0]", ""), attribute)
	})
	return slices.Contains([]string{"0", "[]", `""`, "false", `"unset"`}, string(c.Old)) && (inSet || c.Old[0] != 'f') || string(c.Old) == `"(hidden)"` && inSet
}

// written returns a value as the provider's attributes. With fill, what is not set has its default, or else zero.
func (s spot) written(model *plan.Type, value any, fill bool) string {
	var tree object
	if err := json.Unmarshal([]byte(text(value)), &tree); err != nil {
		panic(err)
	}
	return text(s.block(model, tree, "", fill))
}

func (s spot) block(model *plan.Type, value object, prefix string, fill bool) object {
	attributes := object{}
	for _, f := range model.Fields {
		name := s.Name(f.Name)
		in, ok := s.inputs[prefix+name]
		switch given := value[f.Name]; {
		case !ok:
		case in.isBlock():
			inner, items, blocks := f.Type.Deref(), []any{given}, []any{}
			if inner.Kind == plan.List || given == nil {
				items, _ = given.([]any)
			}
			if inner.Kind == plan.List {
				inner = inner.Elem.Deref()
			}
			for _, item := range items {
				blocks = append(blocks, s.block(inner, item.(object), prefix+name+".", fill))
			}
			attributes[name] = blocks
		case given != nil || !fill:
			attributes[name] = given
		case in.byDefault != "":
			attributes[name] = parse(in.byDefault)
		default:
			attributes[name] = parse(map[string]string{"bool": "false", "int": "0", "float": "0", "string": `""`, "list": "[]", "set": "[]", "map": "{}"}[in.kind])
		}
	}
	return attributes
}

func TestEachExceptionIsUsed(t *testing.T) {
	for _, name := range []string{"spotinst_ocean_aws", "spotinst_stateful_node_azure"} {
		s, used := spotResource(t, name), map[string]bool{}
		for _, model := range []*plan.Type{
			plan.For[ocean.AWSCluster](), plan.For[ocean.AWSLaunchSpec](), plan.For[ocean.GKECluster](), plan.For[ocean.GKELaunchSpec](), plan.For[stateful.AzureNode](),
		} {
			model.Walk(func(inner *plan.Type) {
				for _, f := range inner.Fields {
					used[f.Name] = true
				}
			})
		}
		if diff := cmp.Diff(s.Singular, slices.DeleteFunc(slices.Clone(s.Singular), func(name string) bool { return !used[name] })); diff != "" {
			t.Errorf("%s names fields that no model has:\n%s", name, diff)
		}
	}
}
