package conformance

import (
	"fmt"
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

// matcher returns a test for the faults that may come from the rule.
func (r rule) matcher() func(fault) bool {
	at := regexp.MustCompile(`^\.?` + strings.ReplaceAll(r.path, ".*", `[.\[].*`))
	message, isCEL := strings.CutPrefix(r.name, "CEL: ")
	required, isRequired := strings.CutPrefix(r.name, "requires ")
	return func(f fault) bool {
		return at.MatchString(f.path) && (!isCEL || strings.Contains(f.detail, message)) && (!isRequired || strings.HasSuffix(f.path, required))
	}
}

// walkSchema visits a schema and all below it. In a path, * stands for any index or key.
func walkSchema(path string, schema object, visit func(path string, schema object)) {
	visit(path, schema)
	properties := getObject(schema, "properties")
	for _, name := range sortedKeys(properties) {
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
	var rules []rule
	if get(crd, "subresources.scale") != nil {
		rules = append(rules, rule{"spec.replicas", "scale", func() { set(crd, "subresources.scale", absent{}) }})
	}
	walkSchema("", getObject(crd, "schema.openAPIV3Schema"), func(path string, schema object) {
		// The server drops the status of a request before it validates.
		if strings.HasPrefix(path, "status") {
			return
		}
		for _, keyword := range sortedKeys(schema) {
			switch keyword {
			case "description", "type", "properties", "items", "additionalProperties", "anyOf", "x-kubernetes-int-or-string", "x-kubernetes-map-type",
				"x-kubernetes-preserve-unknown-fields":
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

// TestEveryRuleIsNoticed shows that TestVerdicts can fail. It switches the real system's rules off one at a time,
// and each time the edge requests must bring a disagreement to light.
func TestEveryRuleIsNoticed(t *testing.T) { eachKind(t, switchEachRuleOff) }

func switchEachRuleOff(t *testing.T, s *server) {
	var refusals, accepted []trial
	for _, tried := range s.edgeTrials() {
		switch {
		case tried.disagreement != "": // one that is there with all the rules on would prove nothing
		case len(tried.faults) > 0:
			refusals = append(refusals, tried)
		default:
			accepted = append(accepted, tried)
		}
	}

	whole, redundant := s.crd(), 0
	for i, named := range rulesOf(whole) {
		crd := clone(whole)
		rulesOf(crd)[i].drop()
		lax := newServer(s.subject, crd)
		disagrees := func(r trial) bool { return disagreement(r.request, lax.judge(r.request), lax) != "" }
		// Only a request with a fault that may be the rule's can turn out otherwise.
		mayBeOwn := named.matcher()
		noticed := slices.ContainsFunc(refusals, func(r trial) bool { return slices.ContainsFunc(r.faults, mayBeOwn) && disagrees(r) })
		if named.name == "default" {
			noticed = slices.ContainsFunc(accepted, disagrees)
		}
		if why, listed := s.redundant[named.String()]; noticed && listed {
			t.Errorf("%v is listed as redundant (%s), but its absence was noticed", named, why)
		} else if !noticed && !listed {
			t.Errorf("%v was switched off, and no request noticed", named)
		} else if listed {
			redundant++
		}
	}

	for _, check := range s.controllerChecks {
		if !slices.ContainsFunc(refusals, func(r trial) bool {
			left := slices.DeleteFunc(slices.Clone(r.faults), func(f fault) bool { return f.kind == check })
			return disagreement(r.request, left, s) != ""
		}) {
			t.Errorf("the controller's check %q was switched off, and no request noticed", check)
		}
	}
	t.Logf("switched off %d rules of the CRD, %d of them redundant, and %d checks of the controller",
		len(rulesOf(whole)), redundant, len(s.controllerChecks))
}
