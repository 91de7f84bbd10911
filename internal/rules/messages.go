package rules

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// phrases words the validator's tags that need no more than a sentence.
var phrases = map[string]string{
	"base64": "must be base64",
	"ip":     "must be an IP address",
	"cidr":   "must be an address range, as in 10.0.0.0/16",
	"url":    "must be a URL",
}

// describe words the fault of a value that broke one of its rules.
func describe(path *field.Path, rule plan.Rule, all []plan.Rule, v reflect.Value, cause error) *field.Error {
	err := field.Invalid(path, shown(v), expectation(all, v.Type()))
	switch kind := v.Kind(); {
	case !errors.Is(cause, errValidator):
		err.Detail = cause.Error()
	case rule.Name == "required":
		return field.Required(path, "may not be empty")
	case rule.Name == "oneof":
		err.Type = field.ErrorTypeNotSupported
		if kind == reflect.String && strings.Contains(rule.Param, " ") {
			err.Detail += suggest.DidYouMean(v.String(), strings.Fields(rule.Param))
		}
	case rule.Name == "max" && (kind == reflect.Slice || kind == reflect.Map):
		err.Type = field.ErrorTypeTooMany
	case rule.Name == "max" && kind == reflect.String:
		err.Type = field.ErrorTypeTooLong
	case phrases[rule.Name] != "":
		err.Detail = phrases[rule.Name]
	}
	return err
}

// shown returns a value in a plain type that field.Error prints well. Of a
// list or a map it gives the size.
func shown(v reflect.Value) any {
	switch {
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return v.Int()
	case v.CanFloat():
		return v.Float()
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Map:
		return v.Len()
	}
	return field.OmitValueType{}
}

// advice says what a missing field takes. A limit on its length is no help.
func advice(f *plan.Field) string {
	text := expectation(f.Rules.Self, f.Type.Deref().Go)
	if strings.HasPrefix(text, "must have at most") {
		return ""
	}
	return text
}

// expectation says what the enum or the range among the rules allows, or "".
func expectation(rules []plan.Rule, goType reflect.Type) string {
	var low, high string
	for _, rule := range rules {
		switch rule.Name {
		case "oneof":
			if !strings.Contains(rule.Param, " ") {
				return "must be " + rule.Param
			}
			return "must be one of " + strings.ReplaceAll(rule.Param, " ", ", ")
		case "min":
			low = rule.Param
		case "max":
			high = rule.Param
		}
	}
	bounds, last := "from "+low+" to "+high, high
	switch {
	case low == "" && high == "":
		return ""
	case high == "":
		bounds, last = "at least "+low, low
	case low == "":
		bounds = "at most " + high
	}
	plural := "s"
	if last == "1" {
		plural = ""
	}
	switch goType.Kind() {
	case reflect.String:
		return "must have " + bounds + " character" + plural
	case reflect.Slice, reflect.Map:
		return "must have " + bounds + " item" + plural
	}
	return "must be " + bounds
}

// Message words an error without its path: the value, the rule and the way out.
func Message(err *field.Error) string {
	var parts []string
	switch v := reflect.Indirect(reflect.ValueOf(err.BadValue)); {
	case err.Type == field.ErrorTypeRequired:
		parts = append(parts, "required")
	case err.Type == field.ErrorTypeForbidden || !v.IsValid():
	case err.Type == field.ErrorTypeTooMany:
		parts = append(parts, fmt.Sprint(v)+" items")
	case v.Kind() == reflect.String && v.String() != "<value omitted>":
		parts = append(parts, suggest.Quote(v.String()))
	case v.CanFloat():
		parts = append(parts, strconv.FormatFloat(v.Float(), 'g', -1, 64))
	case v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool:
		parts = append(parts, fmt.Sprint(v))
	}
	switch {
	case err.Detail != "":
		parts = append(parts, err.Detail)
	case err.Type == field.ErrorTypeDuplicate:
		parts = append(parts, "may occur only once")
	case err.Type != field.ErrorTypeRequired:
		parts = append(parts, strings.ToLower(err.Type.String()))
	}
	return strings.Join(parts, ": ")
}
