package main

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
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

func addGuard[T any, M object[T]](manager ctrl.Manager) error {
	return ctrl.NewWebhookManagedBy(manager, M(new(T))).WithDefaulter(guard[T, M]{}).WithValidator(guard[T, M]{}).Complete()
}

func (guard[T, M]) Default(_ context.Context, obj M) error {
	obj.Default()
	return nil
}

func (g guard[T, M]) ValidateCreate(ctx context.Context, obj M) (admission.Warnings, error) {
	return g.ValidateUpdate(ctx, nil, obj)
}

func (guard[T, M]) ValidateUpdate(_ context.Context, old, obj M) (warnings admission.Warnings, err error) {
	if errs := obj.ValidateUpdate(old); len(errs) > 0 {
		return nil, apierrors.NewInvalid(obj.GetObjectKind().GroupVersionKind().GroupKind(), obj.GetName(), errs)
	}
	for _, w := range obj.Lint() {
		warnings = append(warnings, w.String())
	}
	for _, change := range obj.Diff(old) {
		if old != nil && change.Impact >= nodespec.ImpactRoll {
			warnings = append(warnings, "this replaces nodes: "+change.String())
		}
	}
	return warnings, nil
}

func (guard[T, M]) ValidateDelete(context.Context, M) (admission.Warnings, error) { return nil, nil }
