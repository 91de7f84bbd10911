package conformance

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A rule is one constraint or default of the CRD.
type rule struct {
	path, name string
	// drop removes it from the CRD in which it was found.
	drop func()
}

func (r rule) String() string { return r.path + " " + r.name }

// walkSchema visits a schema and all below it. In a path, * stands for any index or key.
func walkSchema(path string, schema object, visit func(path string, schema object)) {
	visit(path, schema)
	properties := getObject(schema, "properties")
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		walkSchema(strings.TrimPrefix(path+"."+name, "."), getObject(properties, name), visit)
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if element := getObject(schema, keyword); element != nil {
			walkSchema(path+".*", element, visit)
		}
	}
}

// rulesOf takes every keyword for a rule unless it is known not to be one, so that a new kind cannot slip by.
func rulesOf(crd object) []rule {
	rules := []rule{{"spec.replicas", "scale", func() { set(crd, "subresources.scale", absent{}) }}}
	walkSchema("", getObject(crd, "schema.openAPIV3Schema"), func(path string, schema object) {
		// The server drops the status of a request before it validates.
		if strings.HasPrefix(path, "status") {
			return
		}
		for _, keyword := range slices.Sorted(maps.Keys(schema)) {
			switch keyword {
			case "description", "type", "properties", "items", "additionalProperties", "anyOf", "x-kubernetes-int-or-string", "x-kubernetes-map-type":
			case "required", "x-kubernetes-validations":
				for i, item := range getList(schema, keyword) {
					name := fmt.Sprint("requires ", item)
					if message, ok := get(item, "message").(string); ok {
						name = "CEL: " + message
					}
					rules = append(rules, rule{path, name, func() { schema[keyword] = slices.Delete(getList(schema, keyword), i, i+1) }})
				}
			default:
				if schema[keyword] != "atomic" {
					rules = append(rules, rule{path, keyword, func() { delete(schema, keyword) }})
				}
			}
		}
	})
	return rules
}

// redundant lists the rules whose absence changes no verdict, with the reason.
var redundant = map[string]string{
	"spec.disruption.budgets.* requires nodes": "it has a default",
	"spec.replicas format":                     "the scale subresource asks for more",
	"spec.replicas minimum":                    "the scale subresource asks for the same",
	"spec.weight format":                       "the range asks for more",
	templateLabels + ".* maxLength":            "Karpenter asks for the same",
	templateLabels + ".* pattern":              "Karpenter asks for the same",
	requirements + ".* requires operator":      "the CEL rules fail without it",
	requirements + ".*.values maxLength":       "it stands on the list, where it means nothing",
	requirements + ".*.values pattern":         "it stands on the list, where it means nothing",
	taints + ".*.key minLength":                "the pattern asks for more",
	startupTaints + ".*.key minLength":         "the pattern asks for more",
}

// TestEveryRuleIsNoticed shows that TestVerdicts can fail. It switches the real system's rules off one at a time,
// and each time the edge requests must bring a disagreement to light.
func TestEveryRuleIsNoticed(t *testing.T) {
	t.Parallel()
	type refusal struct {
		poolRequest
		faults []fault
	}
	var refusals []refusal
	var accepted []poolRequest
	for r := range edgeRequests() {
		// A disagreement that is there with all the rules on would prove nothing.
		switch faults := upstreamServer().judge(r); {
		case disagreement(r, faults, upstreamServer()) != "":
		case len(faults) > 0:
			refusals = append(refusals, refusal{r, faults})
		default:
			accepted = append(accepted, r)
		}
	}

	for i, named := range rulesOf(upstreamCRD()) {
		crd := upstreamCRD()
		rulesOf(crd)[i].drop()
		lax := newServer(crd)
		disagrees := func(r poolRequest) bool { return disagreement(r, lax.judge(r), lax) != "" }
		// Only a request with a fault in the rule's field can turn out otherwise.
		at := regexp.MustCompile(`^\.?` + strings.ReplaceAll(named.path, ".*", `[.\[].*`))
		noticed := slices.ContainsFunc(refusals, func(r refusal) bool {
			return slices.ContainsFunc(r.faults, func(f fault) bool { return at.MatchString(f.path) }) && disagrees(r.poolRequest)
		})
		if named.name == "default" {
			noticed = slices.ContainsFunc(accepted, disagrees)
		}
		if why, listed := redundant[named.String()]; noticed && listed {
			t.Errorf("%v is listed as redundant (%s), but its absence was noticed", named, why)
		} else if !noticed && !listed {
			t.Errorf("%v was switched off, and no request noticed", named)
		}
	}

	for _, check := range controllerChecks {
		if !slices.ContainsFunc(refusals, func(r refusal) bool {
			left := slices.DeleteFunc(slices.Clone(r.faults), func(f fault) bool { return f.kind == check })
			return disagreement(r.poolRequest, left, upstreamServer()) != ""
		}) {
			t.Errorf("the controller's check %q was switched off, and no request noticed", check)
		}
	}
	t.Logf("switched off %d rules of the CRD, %d of them redundant, and %d checks of the controller",
		len(rulesOf(upstreamCRD())), len(redundant), len(controllerChecks))
}
