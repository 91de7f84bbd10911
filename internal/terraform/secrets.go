package terraform

import (
	"bytes"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
)

// A manifest that is a text has no marks of its own. What stands in it from a sensitive
// variable, or from a sensitive attribute of another resource, is found by its value.

const (
	// shortestInside is the length from which a secret counts inside a text. A shorter one would be found in most.
	shortestInside = 4
	// shortestOfState spares the ordinary words that stand in secrets, such as a user's name.
	shortestOfState = 12
)

// secrets holds texts by their last bytes, so that a search does not try them all.
type secrets map[string][]string

func (s secrets) add(text string) {
	end := text[max(len(text)-shortestInside, 0):]
	s[end] = append(s[end], text)
}

func (s secrets) foundIn(text string) bool {
	for end := shortestInside; end <= len(text); end++ {
		if slices.ContainsFunc(s[text[end-shortestInside:end]], func(secret string) bool { return strings.HasSuffix(text[:end], secret) }) {
			return true
		}
	}
	return len(text) < shortestInside && s[text] != nil
}

// secretsOf returns the sensitive values of a plan's variables, in any module, and of its state.
func secretsOf(e *envelope, configuration span) secrets {
	var texts []string
	values := byName(e.variables)
	appendSensitive(&texts, configuration, func(name string) span { return values[name].get("value") }, 0)
	appendOfState(&texts, e.state.get("values", "root_module"), 0)
	slices.Sort(texts)
	all := secrets{}
	for _, text := range slices.Compact(texts) {
		all.add(text)
	}
	return all
}

func appendOfState(texts *[]string, module span, hops int) {
	var resources, children span
	module.pick(map[string]*span{"resources": &resources, "child_modules": &children})
	for resource := range resources.items() {
		var kind, values, marks span
		resource.pick(map[string]*span{"type": &kind, "values": &values, "sensitive_values": &marks})
		if kind.String() == kubectlManifest.Type || !bytes.Contains(marks.text, []byte("true")) {
			continue
		}
		tree, _ := document.ParseJSON(values.text, 0)
		sensitive, _ := document.ParseJSON(marks.text, 0)
		if tree == nil || sensitive == nil {
			continue
		}
		mark(tree, sensitive, document.Secret)
		for n := range tree.All() {
			if text := strings.TrimSpace(n.Text); n.Has(document.Secret) && len(text) >= shortestOfState {
				*texts = append(*texts, text)
			}
		}
	}
	for child := range children.items() {
		if hops < maxHops {
			appendOfState(texts, child, hops+1)
		}
	}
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

// mark marks the values that hold one of the secrets, and the objects with a key that does.
func (s secrets) mark(root *document.Node) {
	if len(s) == 0 {
		return
	}
	for n := range root.All() {
		if !n.Has(document.Secret) && (s.foundIn(n.Text) || slices.ContainsFunc(n.Members(), func(m document.Node) bool { return s.foundIn(m.Key) })) {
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
