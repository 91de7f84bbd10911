package terraform

import (
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// A manifest that is a text has no marks of its own. What stands in it from a sensitive variable is found by its value.

// sensitiveValues returns the texts of a plan's sensitive variables, in any module, as far as the plan has them.
func sensitiveValues(given, root span) []string {
	var texts []string
	values := byName(given)
	appendSensitive(&texts, root, func(name string) span { return values[name].get("value") }, 0)
	slices.Sort(texts)
	return slices.Compact(texts)
}

func appendSensitive(texts *[]string, module span, valueOf func(name string) span, hops int) {
	var variables, calls span
	module.pick(map[string]*span{"variables": &variables, "module_calls": &calls})
	for name, variable := range variables.members() {
		if !variable.get("sensitive").isTrue() {
			continue
		}
		for _, value := range []span{valueOf(name.String()), variable.get("default")} {
			if value.text == nil {
				continue
			}
			tree, _ := document.ParseJSON(value.text, 0)
			for n := range tree.All() {
				if text := strings.TrimSpace(n.Text); n.IsScalar() && text != "" {
					*texts = append(*texts, text)
				}
			}
		}
	}
	for _, call := range calls.members() {
		inputs := byName(call.get("expressions"))
		if hops < maxHops {
			appendSensitive(texts, call.get("module"), func(name string) span { return inputs[name].get("constant_value") }, hops+1)
		}
	}
}

// markValues marks the values that hold one of the secrets, and the objects with a key that does.
// A very short secret counts only as a whole value, since it would be found in most.
func markValues(root *document.Node, secrets []string) {
	const shortest = 4
	holds := func(text string) bool {
		return slices.ContainsFunc(secrets, func(secret string) bool {
			return text == secret || len(secret) >= shortest && strings.Contains(text, secret)
		})
	}
	for n := range root.All() {
		if secrets != nil && !n.Has(document.Secret) && (holds(n.Text) || slices.ContainsFunc(n.Members(), func(m document.Node) bool { return holds(m.Key) })) {
			markAll(n, document.Secret)
		}
	}
}

// shareSecrets makes what is secret in one version of a manifest so in the other. A plan has only a variable's new value.
func (c *Change) shareSecrets() {
	if c.IsManifest() {
		share(c.After.Root, c.Before.Root)
		share(c.Before.Root, c.After.Root)
	}
}

func share(from, to *document.Node) {
	switch {
	case to == nil || !from.Holds(document.Secret):
	case from.Has(document.Secret) || from.Class != to.Class || len(from.Items) != len(to.Items) && from.Is(document.List):
		markAll(to, document.Secret)
	case from.Is(document.List):
		for i := range from.Items {
			share(&from.Items[i], &to.Items[i])
		}
	default:
		members := to.ByKey()
		for i := range from.Items {
			share(&from.Items[i], members[from.Items[i].Key])
		}
	}
}
