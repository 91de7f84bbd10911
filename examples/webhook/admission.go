package main

import (
	"context"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/nodespec/nodespec"
)

// object is a model that is also a Kubernetes object.
type object[T any] interface {
	nodespec.Model[T]
	client.Object
}

// guard is defaulting and validating admission for any model.
type guard[T any, M object[T]] struct{}

func addGuard[T any, M object[T]](manager ctrl.Manager, mutatePath string) error {
	manager.GetWebhookServer().Register(mutatePath, &admission.Webhook{Handler: guard[T, M]{}})
	return ctrl.NewWebhookManagedBy(manager, M(new(T))).WithValidator(guard[T, M]{}).Complete()
}

// Handle fills in the defaults. A typed defaulter would also respell values, as
// 400 into "400", and the next apply of their owner would then conflict.
func (guard[T, M]) Handle(_ context.Context, request admission.Request) admission.Response {
	live, err := nodespec.DecodeLive[T](request.Object.Raw)
	if err != nil {
		return admission.Allowed("") // validation comes next, and reports it
	}
	M(live.Value).Default()
	defaulted, err := live.MarshalJSON()
	if err != nil {
		return admission.Errored(http.StatusInternalServerError, err)
	}
	return admission.PatchResponseFromRaw(request.Object.Raw, defaulted)
}

func (g guard[T, M]) ValidateCreate(ctx context.Context, obj M) (admission.Warnings, error) {
	return g.ValidateUpdate(ctx, nil, obj)
}

func (guard[T, M]) ValidateUpdate(_ context.Context, old, obj M) (warnings admission.Warnings, err error) {
	if errs := obj.ValidateUpdate(old); len(errs) > 0 {
		return nil, apierrors.NewInvalid(obj.GetObjectKind().GroupVersionKind().GroupKind(), obj.GetName(), firstOf(errs))
	}
	for _, w := range obj.Lint() {
		warnings = append(warnings, w.String())
	}
	for _, change := range obj.Diff(old) {
		if old != nil && change.Impact >= nodespec.ImpactRoll {
			warnings = append(warnings, "this replaces nodes: "+change.String())
		}
	}
	return warnings[:min(len(warnings), mostListed)], nil
}

// mostListed bounds an answer. NewInvalid takes seconds over thousands of errors.
const mostListed = 100

func firstOf(errs field.ErrorList) field.ErrorList {
	if len(errs) <= mostListed {
		return errs
	}
	rest := field.Invalid(field.NewPath(errs[mostListed].Field), field.OmitValueType{}, fmt.Sprintf("this and later faults are not listed; there are more than %d", mostListed))
	return append(errs[:mostListed], rest)
}

func (guard[T, M]) ValidateDelete(context.Context, M) (admission.Warnings, error) { return nil, nil }
