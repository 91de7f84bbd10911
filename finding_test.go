package nodespec_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

func TestFindingsConvertToKubernetesErrors(t *testing.T) {
	errs := field.ErrorList{
		field.Required(field.NewPath("name"), "give one").WithOrigin("name-or-prefix"),
		field.Invalid(field.NewPath("size"), 0, "must be at least 1").WithOrigin("min"),
	}
	warning := nodespec.Finding{Path: "zone", Code: "no-effect", Message: "ignored"}
	findings := append(nodespec.NewFindings(errs), warning)
	const want = "[name: Required value: give one, size: Invalid value: 0: must be at least 1]"
	if got := findings.ErrorList().ToAggregate().Error(); got != want {
		t.Errorf("got %s", got)
	}
	field.ErrorMatcher{}.ByType().ByField().ByOrigin().Test(t, errs, findings.ErrorList())

	refusal := &apierrors.StatusError{ErrStatus: findings.Status()}
	causes := []metav1.StatusCause{
		{Type: metav1.CauseTypeFieldValueRequired, Field: "name", Message: "required: give one"},
		{Type: metav1.CauseTypeFieldValueInvalid, Field: "size", Message: "0: must be at least 1"},
	}
	if diff := cmp.Diff(causes, refusal.Status().Details.Causes); diff != "" || !apierrors.IsInvalid(refusal) {
		t.Errorf("%v\n%s", refusal, diff)
	}
	if status := (nodespec.Findings{warning}).Status(); status.Status != metav1.StatusSuccess || status.Code != 200 {
		t.Errorf("a warning refuses nothing, got %v", status)
	}
}

func TestAnAggregateHoldsFindings(t *testing.T) {
	_, _, err := new(karpenter.QoveryParameters).NodePools()
	err = fmt.Errorf("wrapped: %w", err)
	findings, _ := errors.AsType[nodespec.Findings](err)
	aggregate, ok := errors.AsType[utilerrors.Aggregate](err)
	if !ok || len(findings) != len(aggregate.Errors()) || findings[0].Rule == "" {
		t.Errorf("got %v in %v", findings, err)
	}
}
