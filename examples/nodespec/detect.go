package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

// detect returns a document's kind, or nil if it is someone else's. A stray is
// a file that nobody named: it may well be no model's.
func (s *session) detect(doc nodespec.Document, fallback kind, stray bool) (kind, error) {
	candidates := s.kinds
	if s.kindName != "" {
		candidates = s.named(s.kindName)
	}
	switch {
	case doc.PulumiType != "":
		return byPulumiType(candidates, doc.PulumiType), nil
	case doc.Kind != "" && (doc.APIVersion != "" || s.kindName == ""):
		return byAPIVersion(candidates, doc)
	case fallback != nil:
		return fallback, nil
	case s.kindName == "":
		return byFields(candidates, doc, stray)
	}
	for _, k := range candidates {
		if k.id().apiVersion == doc.APIVersion {
			return k, nil
		}
	}
	return bestFit(candidates, doc)[0], nil
}

func (s *session) named(name string) []kind {
	return slices.DeleteFunc(slices.Clone(s.kinds), func(k kind) bool { return k.id().name != name })
}

func kindNames(kinds []kind) []string {
	var names []string
	for _, k := range kinds {
		names = append(names, k.id().name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// byPulumiType takes spotinst:aws/ocean:Ocean for spotinst:aws:Ocean, and
// spotinst:index:X for spotinst:X.
func byPulumiType(candidates []kind, token string) kind {
	if parts := strings.Split(token, ":"); len(parts) == 3 {
		module, _, _ := strings.Cut(parts[1], "/")
		token = strings.Replace(parts[0]+":"+module+":"+parts[2], ":index:", ":", 1)
	}
	for _, k := range candidates {
		if k.id().pulumiType == token {
			return k
		}
	}
	return nil
}

func byAPIVersion(candidates []kind, doc nodespec.Document) (kind, error) {
	group, _, _ := strings.Cut(doc.APIVersion, "/")
	var versions []string
	var lookalike kind // has the document's apiVersion and all its fields
	for _, k := range candidates {
		// Misspelt, it is still ours, and validation says what to write.
		switch id := k.id(); {
		case !strings.EqualFold(id.kubernetesKind, doc.Kind):
			if id.apiVersion != "" && id.apiVersion == doc.APIVersion {
				if _, unknown := k.fit(doc); unknown == 0 {
					lookalike = k
				}
			}
		case strings.EqualFold(id.apiVersion, doc.APIVersion):
			return k, nil
		case group == "" || strings.HasPrefix(id.apiVersion, group+"/"):
			versions = append(versions, id.apiVersion)
		}
	}
	if versions == nil {
		return lookalike, nil
	}
	message := fmt.Sprintf("%q: a %s is modelled only in %s", doc.APIVersion, doc.Kind, strings.Join(versions, " and "))
	return nil, nodespec.Findings{{Path: "apiVersion", Message: message, Line: doc.Line}}
}

func byFields(candidates []kind, doc nodespec.Document, stray bool) (kind, error) {
	best := bestFit(candidates, doc)
	known, unknown := best[0].fit(doc)
	switch names := kindNames(best); {
	case known <= unknown && stray:
		return nil, nil
	case known <= unknown:
		return nil, usagef("the document on line %d fits no model; give its kind with --kind", doc.Line)
	case len(names) > 1:
		return nil, usagef("the document on line %d fits %s; choose one with --kind", doc.Line, strings.Join(names, ", "))
	}
	return best[0], nil
}

// bestFit returns the kinds that know the most of a document's keys.
func bestFit(candidates []kind, doc nodespec.Document) []kind {
	var best []kind
	var highest int
	for _, k := range candidates {
		known, unknown := k.fit(doc)
		switch score := known - unknown; {
		case best == nil || score > highest:
			best, highest = []kind{k}, score
		case score == highest:
			best = append(best, k)
		}
	}
	return best
}
