package nodespec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/suggest"
)

// kinds are those that a document may have.
type kinds []*Kind

func (ks kinds) names() []string {
	var names []string
	for _, k := range ks {
		names = append(names, k.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// byPulumiType takes spotinst:aws/ocean:Ocean for spotinst:aws:Ocean, and
// spotinst:index:X for spotinst:X.
func (ks kinds) byPulumiType(token string) *Kind {
	if parts := strings.Split(token, ":"); len(parts) == 3 {
		module, _, _ := strings.Cut(parts[1], "/")
		token = strings.Replace(parts[0]+":"+module+":"+parts[2], ":index:", ":", 1)
	}
	for _, k := range ks {
		if k.PulumiType == token {
			return k
		}
	}
	return nil
}

// byAPIVersion takes a misspelt kind for ours, so that validation says what to
// write. Its error is for one of our kinds in a version that we do not model.
func (ks kinds) byAPIVersion(doc Document) (*Kind, error) {
	var otherVersions kinds
	var lookalike *Kind
	for _, k := range ks {
		sameKind, sameVersion := strings.EqualFold(k.KubernetesKind, doc.Kind), strings.EqualFold(k.APIVersion, doc.APIVersion)
		switch {
		case k.APIVersion == "":
		case sameKind && sameVersion:
			return k, nil
		case sameKind && (doc.APIVersion == "" || groupOf(k.APIVersion) == groupOf(doc.APIVersion) || k.fitsWhole(doc)):
			otherVersions = append(otherVersions, k)
		case sameVersion && (strings.EqualFold(k.KubernetesKind+"s", doc.Kind) || k.fitsWhole(doc)):
			lookalike = k
		}
	}
	if otherVersions == nil {
		return lookalike, nil
	}
	return nil, Findings{{Path: "apiVersion", Message: otherVersions.wrongVersion(doc), Line: doc.Line}}
}

func (ks kinds) wrongVersion(doc Document) string {
	var versions []string
	advice := ""
	for _, k := range ks {
		versions = append(versions, k.APIVersion)
		if text := k.Retired[doc.APIVersion]; text != "" {
			advice = "; " + text
		}
	}
	if doc.APIVersion == "" {
		return "required, in just this spelling: write apiVersion: " + strings.Join(versions, " or ")
	}
	return fmt.Sprintf("%s: the kind %s is modelled only in %s%s", suggest.Quote(doc.APIVersion), doc.Kind, strings.Join(versions, " and "), advice)
}

func groupOf(apiVersion string) string {
	group, _, _ := strings.Cut(apiVersion, "/")
	return group
}

// fitsWhole reports whether the kind knows all of a document's keys, and these
// are more than the few that any Kubernetes object has.
func (k *Kind) fitsWhole(doc Document) bool {
	known, unknown := k.Verbs.countFields(doc)
	return unknown == 0 && known >= 10
}

// byVersionOrFields chooses among the versions of the kind that the user gave.
func (ks kinds) byVersionOrFields(doc Document) *Kind {
	if i := slices.IndexFunc(ks, func(k *Kind) bool { return k.APIVersion == doc.APIVersion }); i >= 0 {
		return ks[i]
	}
	return ks.bestFit(doc)[0]
}

// byFields is for a file that was named, and so is meant to be ours.
func (ks kinds) byFields(doc Document) (*Kind, error) {
	best := ks.bestFit(doc)
	switch {
	case !best.knowMost(doc, 1):
		return nil, fmt.Errorf("the document on line %d fits no model; give its kind with --kind", doc.Line)
	case len(best.names()) > 1:
		return nil, fmt.Errorf("the document on line %d fits %s; choose one with --kind", doc.Line, strings.Join(best.names(), ", "))
	}
	return best[0], nil
}

// byEvidence is for a file that was found in a directory. It returns the kinds
// that fit equally well, and none for someone else's document.
func (ks kinds) byEvidence(doc Document) kinds {
	const fewestFields = 3
	var keys []string
	for _, member := range doc.parsed.Root.Members() {
		keys = append(keys, member.Key)
	}
	lacks := func(name string) bool { return suggest.Respelled(name, keys) == "" }
	evident := slices.ContainsFunc(ks, func(k *Kind) bool {
		return slices.ContainsFunc(k.Evidence, func(names []string) bool { return !slices.ContainsFunc(names, lacks) })
	})
	if !evident {
		return nil
	}
	if best := ks.bestFit(doc); best.knowMost(doc, fewestFields) {
		return best
	}
	return nil
}

// knowMost reports whether kinds that fit equally well know most of a document's
// keys, and at least a number of them.
func (ks kinds) knowMost(doc Document, fewest int) bool {
	if len(ks) == 0 {
		return false
	}
	known, unknown := ks[0].Verbs.countFields(doc)
	return known > unknown && known >= fewest
}

// bestFit returns the kinds that know the most of a document's keys.
func (ks kinds) bestFit(doc Document) kinds {
	var best kinds
	var highest int
	for _, k := range ks {
		known, unknown := k.Verbs.countFields(doc)
		switch score := known - unknown; {
		case best == nil || score > highest:
			best, highest = kinds{k}, score
		case score == highest:
			best = append(best, k)
		}
	}
	return best
}

// anyNodeClass finds the kinds of which isNodeClass is true.
var anyNodeClass = regexp.MustCompile(`kind["' \t]*:["' \t]*\w*NodeClass\b`)

// namedIn reports whether a text that does not parse names one of the kinds, or a node class.
func (ks kinds) namedIn(text string) bool {
	if strings.Contains(text, "NodeClass") && hasMember(text, "apiVersion", "") && anyNodeClass.MatchString(text) {
		return true
	}
	for _, k := range ks {
		if k.APIVersion != "" && strings.Contains(text, groupOf(k.APIVersion)+"/") && hasMember(text, "kind", k.KubernetesKind) {
			return true
		}
		if provider, _, ok := strings.Cut(k.PulumiType, ":"); ok && hasMember(text, "type", provider+":") {
			return true
		}
		for _, names := range k.Evidence {
			if !slices.ContainsFunc(names, func(name string) bool { return !hasMember(text, name, "") }) {
				return true
			}
		}
	}
	return false
}

// hasMember reports whether YAML or JSON has a key with a value that starts so.
func hasMember(text, key, value string) bool {
	const quotes = "\"' \t"
	for _, rest, found := strings.Cut(text, key); found; _, rest, found = strings.Cut(rest, key) {
		if after, ok := strings.CutPrefix(strings.TrimLeft(rest, quotes), ":"); ok && strings.HasPrefix(strings.TrimLeft(after, quotes), value) {
			return true
		}
	}
	return false
}
