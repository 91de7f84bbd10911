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

// byAPIVersion takes a misspelt kind for ours, so that validation says what to write.
func byAPIVersion(candidates []kind, doc nodespec.Document) (kind, error) {
	group, _, _ := strings.Cut(doc.APIVersion, "/")
	var versions []string
	var lookalike kind
	for _, k := range candidates {
		id := k.id()
		sameKind, sameVersion := strings.EqualFold(id.kubernetesKind, doc.Kind), strings.EqualFold(id.apiVersion, doc.APIVersion)
		switch {
		case id.apiVersion == "":
		case sameKind && sameVersion:
			return k, nil
		case sameKind && (group == "" || strings.HasPrefix(id.apiVersion, group+"/") || fitsWhole(k, doc)):
			versions = append(versions, id.apiVersion)
		case sameVersion && (strings.EqualFold(id.kubernetesKind+"s", doc.Kind) || fitsWhole(k, doc)):
			lookalike = k
		}
	}
	if versions == nil {
		return lookalike, nil
	}
	message := fmt.Sprintf("%q: a %s is modelled only in %s", doc.APIVersion, doc.Kind, strings.Join(versions, " and "))
	if doc.APIVersion == "" {
		message = "required, in just this spelling: write apiVersion: " + strings.Join(versions, " or ")
	}
	return nil, nodespec.Findings{{Path: "apiVersion", Message: message, Line: doc.Line}}
}

// fitsWhole reports whether a kind knows all of a document's keys, and these
// are more than the few that any Kubernetes object has.
func fitsWhole(k kind, doc nodespec.Document) bool {
	known, unknown := k.fit(doc)
	return unknown == 0 && known >= 10
}

func byFields(candidates []kind, doc nodespec.Document, stray bool) (kind, error) {
	best := bestFit(candidates, doc)
	known, unknown := best[0].fit(doc)
	switch names := kindNames(best); {
	case stray && (known <= unknown || known < 3 && len(names) > 1):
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
