package plan

import (
	"strconv"
	"strings"
)

// Rule is one validator/v10 tag, such as min=1.
type Rule struct {
	Tag   string // as written
	Name  string
	Param string

	Bound   *int64   // Param, if it is a whole number
	Choices []string // Param's words, for oneof
}

func parseRule(tag string) Rule {
	rule := Rule{Tag: tag}
	rule.Name, rule.Param, _ = strings.Cut(tag, "=")
	if bound, err := strconv.ParseInt(rule.Param, 0, 64); err == nil {
		rule.Bound = &bound
	}
	if rule.Name == "oneof" {
		rule.Choices = strings.Fields(rule.Param)
	}
	return rule
}

// Rules is a field's rules tag, taken apart, and what the fields above add to it.
type Rules struct {
	Required  bool
	Needed    bool   // like Required, and an empty list or "not set" will not do
	Lacked    bool   // this variant of a shared type does not have the field
	Exclusive bool   // it may not be given beside an earlier member of its union
	Skip      bool   // "-": nothing at or below the field is checked by tags
	Self      []Rule // for the value
	Item      []Rule // after "dive": for each list item or map value
	Key       []Rule // between "keys" and "endkeys": for each map key
}

// Any reports whether there is something to check.
func (r *Rules) Any() bool {
	return r.Required || r.Needed || r.Lacked || r.Exclusive || len(r.Self)+len(r.Item)+len(r.Key) > 0
}

func parseRules(tag string) Rules {
	var rules Rules
	list := &rules.Self
	for text := range strings.SplitSeq(tag, ",") {
		switch {
		case text == "" || text == "omitempty": // what is not said is never checked
		case text == "-":
			rules.Skip = true
		case text == "required" && list == &rules.Self:
			rules.Required = true
		case text == "exclusive":
			rules.Exclusive = true
		case text == "dive" || text == "endkeys":
			list = &rules.Item
		case text == "keys":
			list = &rules.Key
		default:
			*list = append(*list, parseRule(text))
		}
	}
	return rules
}
