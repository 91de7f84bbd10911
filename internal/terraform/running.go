package terraform

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/result"
)

// What runs is not always a resource's "before". It may have been edited by hand or
// imported, or another resource may have made it.

// running returns what a kubernetes_manifest's object is in the cluster, at the places that
// either manifest sets. The provider leaves the others alone.
func (r *reader) running(e *entry, before, after Version) Version {
	object, fault := r.marked(e, e.before, span{}, "object")
	if before.Fault != nil || fault != nil || object.MemberText("kind") == "" {
		return before
	}
	if before.Root == nil && (after.Root == nil || after.Unknown()) {
		return versionOf(atPlaces(object, object, nil), e.line)
	}
	root := atPlaces(object, before.Root, after.Root)
	if metadata := before.Root.Member("metadata"); metadata != nil && root.Member("metadata") != nil {
		*root.Member("metadata") = *metadata // the provider takes labels and annotations as the server has them
	}
	return versionOf(root, e.line)
}

// atPlaces returns the parts of an object that one of two manifests has. A list is applied whole.
// A plan marks only the manifests' values as sensitive, so their marks are carried over.
func atPlaces(object, before, after *document.Node) *document.Node {
	part := *object
	part.Items, part.Marks = nil, object.Marks|document.Loose
	byMember := object.Is(document.Object) && (before.Is(document.Object) || after.Is(document.Object))
	written := [2]map[string]*document.Node{before.ByKey(), after.ByKey()}
	for i := range object.Items {
		switch item := &object.Items[i]; {
		case absent(item) && object.Is(document.Object):
		case !byMember:
			part.Items = append(part.Items, *atPlaces(item, nil, nil))
		case written[0][item.Key] != nil || written[1][item.Key] != nil:
			part.Items = append(part.Items, *atPlaces(item, written[0][item.Key], written[1][item.Key]))
		}
	}
	for _, manifest := range []*document.Node{before, after} {
		if manifest != nil && manifest.Has(document.Secret) || !byMember && manifest.Holds(document.Secret) {
			markAll(&part, document.Secret)
		}
	}
	return &part
}

// noteDrift reports a kubectl_manifest whose object differs from what was applied. The plan does not say how.
func (c *Change) noteDrift(e *entry) {
	applied, live := e.before.get("yaml_incluster").String(), e.before.get("live_manifest_incluster").String()
	if !e.does("update") || !e.unknown.get("yaml_incluster").isTrue() || c.After.Unknown() || applied != "" && applied == live {
		return
	}
	c.unseen = append(c.unseen, result.Change{Old: json.RawMessage(`"(edited in the cluster)"`), New: json.RawMessage(`"(document)"`), Impact: result.Roll})
	c.doubts = append(c.doubts, result.Finding{Code: code.NotCompared,
		Message: "the plan undoes an edit that it does not show, so that counts as a roll; compare the object that kubectl get prints with yaml_body"})
}

// takeOver gives a manifest that is created the object of its name that runs already, as its old version.
func (r *reader) takeOver(changes []Change, root *instance) {
	type name struct{ group, kind, namespace, name string }
	nameOf := func(v *Version) name {
		group, _, _ := strings.Cut(v.APIVersion, "/")
		return name{group, v.Kind, v.Namespace, v.Name}
	}
	isCreated := func(c Change) bool { return c.IsManifest() && !c.Before.Exists() && c.After.Name != "" }
	if !slices.ContainsFunc(changes, isCreated) {
		return
	}
	type target struct {
		name
		alias string
	}
	abandoned, kept := map[name]Version{}, map[target]Version{}
	for _, c := range r.rest.abandoned { // its configuration is gone, and with it its provider
		abandoned[nameOf(&c.Before)] = c.Before
	}
	for _, c := range changes {
		if c.IsManifest() && c.Before.Exists() && c.After.Exists() && !c.Replaced {
			kept[target{nameOf(&c.Before), root.providerAlias(c.Address)}] = c.Before
		}
	}
	for i, c := range changes {
		if !isCreated(c) {
			continue
		}
		running, found := abandoned[nameOf(&c.After)]
		if !found {
			running = kept[target{nameOf(&c.After), root.providerAlias(c.Address)}]
		}
		if changes[i].Before = running; running.Root != nil {
			changes[i].Before.Root = running.Root.Clone()
		}
	}
}

// providerAlias tells apart the clusters of a plan. It is "" for a default provider of the root module.
func (i *instance) providerAlias(address string) string {
	resource, _, _ := i.resource(address)
	key := resource.get("provider_config_key").String()
	at := strings.LastIndexByte(key, ':') + 1 // after the module, if it has providers of its own
	_, alias, _ := strings.Cut(key[at:], ".")
	return key[:at] + alias
}
