package v1alpha2

import "cmp"

// Default fills in apiVersion and kind. The spec has no defaults.
func (w *Workload) Default() {
	if w != nil {
		w.APIVersion, w.Kind = cmp.Or(w.APIVersion, APIVersion), cmp.Or(w.Kind, "Workload")
	}
}
