package migrate

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/ocean"
)

// report is what a migration has to say. It keeps account of the inputs that
// were dealt with, so that all others can be named at the end.
type report struct {
	warnings []nodespec.Warning
	errs     field.ErrorList
	said     sets.Set[nodespec.Warning]
	taken    sets.Set[string]
}

func newReport() report {
	return report{said: sets.New[nodespec.Warning](), taken: sets.New[string]()}
}

// take marks an input, with all below it, as dealt with.
func (r *report) take(path *field.Path) *field.Path {
	r.taken.Insert(path.String())
	return path
}

// warn says a thing once, however many pools inherit the input.
func (r *report) warn(path *field.Path, code, format string, args ...any) {
	w := nodespec.Warning{Path: path.String(), Code: code, Message: fmt.Sprintf(format, args...)}
	if !r.said.Has(w) {
		r.said.Insert(w)
		r.warnings = append(r.warnings, w)
	}
}

// fail reports a fault once, however many pools inherit the input.
func (r *report) fail(path *field.Path, rule, detail string) {
	if said := (nodespec.Warning{Path: path.String(), Message: detail}); !r.said.Has(said) {
		r.said.Insert(said)
		r.errs = append(r.errs, field.Forbidden(path, detail).WithOrigin(rule))
	}
}

// reportTheRest names each input that is set, and that no pool took.
func (m *migration) reportTheRest() {
	m.reportUntaken(plan.For[ocean.AWSCluster](), reflect.ValueOf(m.cluster).Elem(), clusterPath())
	for i, spec := range m.specs {
		m.reportUntaken(plan.For[ocean.AWSLaunchSpec](), reflect.ValueOf(spec).Elem(), specPath(i))
	}
}

func (r *report) reportUntaken(t *plan.Type, object reflect.Value, parent *field.Path) {
	for _, f := range t.Fields {
		value, path := f.In(object), parent.Child(f.Name)
		if !f.IsSet(value) || f.Type.Kind == plan.List && value.Len() == 0 || r.taken.Has(path.String()) {
			continue
		}
		switch advice, ok := noCounterpart[f.Name]; {
		case ok:
			r.warn(path, code.NotCarried, "%s", advice)
		case f.Object:
			r.reportUntaken(f.Type.Elem, value.Index(0), path.Index(0))
			if value.Len() > 1 {
				r.warn(path.Index(1), code.NotCarried, "Spot's provider reads only the first item of this list, and so does this conversion")
			}
		case f.Type.Deref().Kind == plan.Struct:
			r.reportUntaken(f.Type.Deref(), reflect.Indirect(value), path)
		default:
			r.warn(path, code.NotCarried, "no pool uses it: the cluster is only a template, and no launch spec inherits this")
		}
	}
}
