package rules

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/nodespec/nodespec/internal/names"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/schedule"
)

// formatOf returns the test of one of our own tags, or nil. Each explains its refusal,
// which a function that is registered with the validator cannot do.
func formatOf(rule string) func(text, dialect string) error {
	switch rule {
	case "labelkey":
		return func(text, _ string) error { return names.LabelKey(text) }
	case "labelvalue":
		return func(text, _ string) error { return names.LabelValue(text) }
	case "dnslabel":
		return func(text, _ string) error { return names.DNSLabel(text) }
	case "dnssubdomain":
		return func(text, _ string) error { return names.DNSSubdomain(text) }
	case "quantity":
		return func(text, _ string) error { return onlyError(quantity.Parse(text)) }
	case "window":
		return func(text, _ string) error { return onlyError(schedule.ParseWindow(text)) }
	case "cron":
		return func(text, dialect string) error {
			return onlyError(schedule.ParseCron(text, schedule.CronDialects[dialect]))
		}
	case "duration":
		return func(text, dialect string) error { return onlyError(schedule.DurationDialects[dialect].Parse(text)) }
	}
	return nil
}

func onlyError[V any](_ V, err error) error { return err }

var (
	sharedValidator = sync.OnceValue(func() *validator.Validate { return validator.New() })
	errValidator    = errors.New("refused by the validator")
)

// apply returns why v breaks the rule, or nil.
func apply(rule *plan.Rule, v reflect.Value) error {
	if plainlyMeets(rule, v) {
		return nil
	}
	if format := formatOf(rule.Name); format != nil {
		return format(v.String(), rule.Param)
	}
	if v.CanAddr() && rule.Name != "required" {
		v = v.Addr() // a pointer goes into an interface without a copy
	}
	if sharedValidator().Var(v.Interface(), rule.Tag) != nil {
		return errValidator
	}
	return nil
}

// plainlyMeets spares the validator the values that surely pass a range or an
// enum. Calling it for those would be a third of the time of a Validate.
func plainlyMeets(rule *plan.Rule, v reflect.Value) bool {
	switch kind := v.Kind(); {
	case rule.Choices != nil:
		return kind == reflect.String && slices.Contains(rule.Choices, v.String())
	case rule.Bound == nil:
		return false
	case v.CanInt():
		return rule.Name == "min" && v.Int() >= *rule.Bound || rule.Name == "max" && v.Int() <= *rule.Bound
	case kind == reflect.Slice || kind == reflect.Map || kind == reflect.String:
		// A string has no more characters than bytes, but may have fewer.
		size := int64(v.Len())
		return rule.Name == "min" && size >= *rule.Bound && kind != reflect.String || rule.Name == "max" && size <= *rule.Bound
	}
	return false
}

// IsFormat reports whether a rule tests a text, and the engine can put its refusal into words.
func IsFormat(rule string) bool { return formatOf(rule) != nil || phrases[rule] != "" }

// isTag reports whether a rule goes by the scalar or the length at its place
// alone, as those of tags do. Only unique looks into items.
func isTag(rule string) bool {
	return IsFormat(rule) || slices.Contains([]string{"required", "lacks", "exclusive", "min", "max", "oneof"}, rule)
}
