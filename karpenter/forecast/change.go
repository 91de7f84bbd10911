package forecast

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/fieldpath"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/scheduling/fit/snapshot"
)

// classes holds each class under what a pool writes to name it.
type classes map[karpenter.NodeClassReference]karpenter.NodeClass

// apply gives a copy of a snapshot the pools and classes from which nodes can
// start after the change. It returns all pools, the deleted ones too, by name.
func apply(view *snapshot.Cluster, change Change) ([]*pool, error) {
	liveClasses := classes{}
	for _, class := range view.Classes {
		liveClasses[class.Reference()] = class
	}
	newClasses, classErr := liveClasses.with(change.Classes)
	named, poolErr := poolsAfter(view.Pools, change)
	if err := errors.Join(classErr, poolErr); err != nil {
		return nil, err
	}
	view.Pools, view.Classes = nil, slices.Collect(maps.Values(newClasses))
	slices.SortFunc(view.Classes, func(a, b karpenter.NodeClass) int { return strings.Compare(a.GetName(), b.GetName()) })
	var pools []*pool
	for _, name := range slices.Sorted(maps.Keys(named)) {
		p := named[name]
		p.follow(liveClasses, newClasses)
		if pools = append(pools, p); p.launches && p.classless == nil {
			view.Pools = append(view.Pools, p.NodePool)
		}
	}
	return pools, nil
}

func (live classes) with(changed []karpenter.NodeClass) (classes, error) {
	all, given := maps.Clone(live), map[karpenter.NodeClassReference]bool{}
	var errs []error
	for _, class := range changed {
		if class == nil {
			return nil, errors.New("a class of the change is nil")
		}
		if faults := class.Validate(); len(faults) > 0 {
			errs = append(errs, invalid(class.Reference().Kind, class.Reference().Name, faults))
			continue
		}
		ref := class.Reference()
		if given[ref] {
			errs = append(errs, givenTwice(ref.Kind, ref.Name))
		}
		given[ref], all[ref] = true, class.WithStatusOf(live[ref])
		all[ref].Default()
	}
	return all, errors.Join(errs...)
}

func poolsAfter(live []*karpenter.NodePool, change Change) (map[string]*pool, error) {
	named, given := map[string]*pool{}, map[string]bool{}
	deleted := sets.New(change.Deleted...)
	for _, object := range live {
		p := newPool(object, object)
		p.Deleted = change.Prune || deleted.Has(object.Name) || object.DeletionTimestamp != nil
		named[object.Name], p.launches = p, !p.Deleted
	}
	var errs []error
	for _, object := range change.Pools {
		object = rules.OrEmpty(object).DeepCopy()
		var stored *karpenter.NodePool
		if was := named[object.Name]; was != nil {
			stored = was.live
		}
		p, err := updatedPool(stored, object, change)
		switch {
		case err != nil:
			errs = append(errs, err)
		case given[object.Name]:
			errs = append(errs, givenTwice("NodePool", object.Name))
		default:
			named[object.Name], given[object.Name] = p, true
		}
	}
	return named, errors.Join(errs...)
}

// updatedPool takes an object of its own, and the stored one or nil.
func updatedPool(stored, object *karpenter.NodePool, change Change) (*pool, error) {
	anew, faults := stored == nil || slices.Contains(change.Deleted, object.Name), object.Validate()
	var refusals field.ErrorList
	if !anew {
		if refusals = object.ValidateUpdate(stored); len(refusals) == 0 {
			faults = nil // an update may keep a fault that the stored pool has
		}
		object.Status, object.Generation = stored.Status, stored.Generation
	}
	if len(faults) > 0 {
		return nil, invalid("NodePool", object.Name, faults)
	}
	object.Default()
	p := newPool(stored, object)
	p.Deleted = stored != nil && (anew || stored.DeletionTimestamp != nil)
	p.launches = anew || !p.Deleted
	for _, f := range nodespec.NewFindings(refusals) {
		p.warn(code.UpdateRefused, "the API server refuses this update of NodePool %s, and the forecast is as if it did not: %s", suggest.Quote(p.Name), change.unlessSensitive(f.String()))
	}
	return p, nil
}

func invalid(kind, name string, faults field.ErrorList) error {
	return fmt.Errorf("%s %s: %w", kind, suggest.Quote(name), nodespec.NewFindings(faults))
}

func givenTwice(kind, name string) error {
	return fmt.Errorf("the change has the %s %s twice; give the pools and classes of one cluster", kind, suggest.Quote(name))
}

// follow finds the pool's class, before and after the change.
func (p *pool) follow(live, changed classes) {
	ref := classOf(p.NodePool)
	if p.launches && changed[ref] == nil && live.hasKindOf(ref) {
		p.classless = &Reason{Code: ReasonNoRoom, Message: fmt.Sprintf(
			"pool %s names the %s %s, which neither the cluster nor the change has, so it can start no node; add the class, or mend the name",
			suggest.Quote(p.Name), ref.Kind, suggest.Quote(ref.Name))}
	}
	if p.live == nil {
		return // a new pool has no node that could drift
	}
	oldRef := classOf(p.live)
	p.driftedBefore = karpenter.NewDriftCheck(p.live, p.live, live[oldRef], live[oldRef])
	p.drifted = karpenter.NewDriftCheck(p.live, p.NodePool, live[ref], changed[ref])
	changes := p.NodePool.Diff(p.live)
	if live[ref] != nil {
		changes = append(changes, changed[ref].DiffClass(live[ref])...)
	}
	if p.rolls = nodespec.MaxImpact(changes) >= nodespec.ImpactRoll; nodespec.MaxImpact(changes) >= nodespec.ImpactNewNodes || live[ref] == nil && changed[ref] != nil {
		p.NodePool = p.NodePool.DeepCopy()
		p.NodePool.Status.Conditions = nil // the change may be what makes it ready
	}
	switch {
	case p.Deleted || p.classless != nil:
	case live[oldRef] == nil && changed[oldRef] != nil:
		p.unread = fmt.Errorf("the nodes of NodePool %s use the %s %s, which is not among the cluster's objects, so its change cannot be judged; read the classes too",
			suggest.Quote(p.Name), oldRef.Kind, suggest.Quote(oldRef.Name))
	case live[oldRef] == nil:
		p.warn(code.NotModelled, "the %s %s is not among the cluster's objects that were read, so a change of it is not seen", oldRef.Kind, suggest.Quote(oldRef.Name))
	case slices.ContainsFunc(changes, func(c nodespec.Change) bool { return fieldpath.Within(c.Path, "spec.subnetSelectorTerms") }):
		p.warn(code.NotForecast, "the new terms for the subnets of %s %s are taken to select the zones that it has now", ref.Kind, suggest.Quote(ref.Name))
	}
}

// hasKindOf reports whether the classes of a kind were read, so that one that is not among them does not exist.
func (live classes) hasKindOf(ref karpenter.NodeClassReference) bool {
	for other := range live {
		if other.Group == ref.Group && other.Kind == ref.Kind {
			return true
		}
	}
	return false
}

func classOf(object *karpenter.NodePool) karpenter.NodeClassReference {
	return *rules.OrEmpty(object.Spec.Template.Spec.NodeClassRef)
}
