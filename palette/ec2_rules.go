package palette

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/diff"
	"github.com/nodespec/nodespec/internal/guard"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

var decimal = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)$`)

func (m *EC2Machines) validateEC2(path *field.Path) field.ErrorList {
	if price := valueOf(m.SpotMarketOptions).MaxPrice; price != "" && !decimal.MatchString(price) {
		return field.ErrorList{field.Invalid(path.Child("spotMarketOptions", "maxPrice"), price, `must be dollars an hour, as in "0.12"`).WithOrigin("price")}
	}
	return nil
}

func validateReferences(references []AWSResourceReference, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i := 0; i < len(references) && !rules.Full(errs); i++ {
		if r := references[i]; r.ID == "" && r.ARN == "" && len(r.Filters) == 0 {
			errs = append(errs, field.Required(path.Index(i), "give an id, an arn or filters").WithOrigin("names-something"))
		}
		errs = append(errs, validateDistinct(references[i].Filters, path.Index(i).Child("filters"))...)
	}
	return errs
}

// validateDistinct is the schema's uniqueItems, for a list of objects without a key.
func validateDistinct[T any](items []T, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	first := make(map[string]int, len(items))
	for i := 0; i < len(items) && !rules.Full(errs); i++ {
		meaning := diff.Meaning(plan.For[T](), nil, reflect.ValueOf(items[i]))
		if earlier, ok := first[meaning]; ok {
			errs = append(errs, field.Invalid(path, field.OmitValueType{}, fmt.Sprintf("item %d repeats item %d; remove one", i, earlier)).WithOrigin("distinct"))
		} else {
			first[meaning] = i
		}
	}
	return errs
}

func (m *EC2Machines) lintEC2(w *warnings, path *field.Path) {
	if valueOf(m.SpotMarketOptions).MaxPrice != "" && m.CapacityType != CapacityTypeSpot {
		w.Add(path.Child("spotMarketOptions", "maxPrice"), code.NoEffect, "a price counts only for the capacity type spot")
	}
	m.zoning().lint(w, path)
}

func (m *EC2Machines) withinEC2(bound *EC2Machines) field.ErrorList {
	errs := m.zoning().within(bound.zoning())
	now, was := cmp.Or(m.CapacityType, CapacityTypeOnDemand), cmp.Or(bound.CapacityType, CapacityTypeOnDemand)
	if now != was && (was != CapacityTypeSpot || now != CapacityTypeOnDemand) {
		errs = append(errs, guard.Loosens(field.NewPath("capacityType"), "changes %s to %s", suggest.Quote(string(was)), suggest.Quote(string(now))))
	}
	if price, limit := m.maxPrice(), bound.maxPrice(); limit > 0 && !(0 < price && price <= limit) {
		errs = append(errs, guard.Loosens(field.NewPath("spotMarketOptions", "maxPrice"), "raises or lifts the cap of %v", limit))
	}
	return errs
}

// maxPrice is 0 for no cap.
func (m *EC2Machines) maxPrice() float64 {
	price, _ := strconv.ParseFloat(valueOf(m.SpotMarketOptions).MaxPrice, 64) // Validate reports what is no number
	return price
}
