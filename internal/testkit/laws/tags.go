package laws

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/schedule"
)

var (
	vocabulary = []string{"json", "nodespec", "rules", "impact", "hint", "retired", "pattern", "protobuf"} // the last is on Kubernetes's fields
	tagKey     = regexp.MustCompile(`(\w+):"(?:[^"\\]|\\.)*"`)
)

// misuse describes what is wrong with the tags of a field in a model, or is "".
func misuse(model *plan.Type, f *plan.Field) string {
	for _, pair := range tagKey.FindAllStringSubmatch(string(f.Tag), -1) {
		if !slices.Contains(vocabulary, pair[1]) {
			return "unknown tag " + pair[1]
		}
	}
	t := f.Type.Deref()
	switch {
	case strings.TrimSpace(tagKey.ReplaceAllString(string(f.Tag), "")) != "":
		return "the tag is malformed"
	case f.Rules.Exclusive && f.Rivals == nil:
		return "exclusive needs a union"
	}
	for on, list := range map[*plan.Type][]plan.Rule{t: f.Rules.Self, t.Elem: f.Rules.Item} {
		for _, rule := range list {
			if on == nil || !fits(rule, on.Deref()) {
				return "the rule " + rule.Tag + " is unknown, or does not fit the field"
			}
		}
	}
	if slices.ContainsFunc(f.Rules.Key, func(rule plan.Rule) bool { return t.Kind != plan.Map || !fits(rule, plan.For[string]()) }) {
		return "a rule for keys is unknown, or the field is no map"
	}
	for _, read := range f.Reads {
		// A longer path may lead through an object that a part, tested alone, does not have.
		found := strings.Contains(read.Path, ".")
		model.Walk(func(t *plan.Type) { found = found || t.Field(read.Path) != nil })
		if !found {
			return "it reads " + read.Path + ", which the model does not have"
		}
	}
	return f.Misuse
}

func fits(rule plan.Rule, t *plan.Type) bool {
	isText := t.Go.Kind() == reflect.String
	switch rule.Name {
	case "cron":
		return isText && schedule.CronDialects[rule.Param] != 0
	case "duration":
		return isText && schedule.DurationDialects[rule.Param] != nil
	case "min", "max":
		_, err := strconv.ParseFloat(rule.Param, 64)
		return err == nil && t.Kind != plan.Struct && t.Kind != plan.Opaque && t.Go.Kind() != reflect.Bool
	case "oneof":
		return rule.Choices != nil && (isText || reflect.Zero(t.Go).CanInt())
	case "unique":
		return t.Kind == plan.List
	}
	return rule.Tag == "required" || isText && rule.Param == "" && rules.IsFormat(rule.Name)
}
