// Package detect reads a file into the entries of a set: it tells each document's kind,
// has it judged, and says why it passes over the others.
package detect

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/judge"
	"github.com/nodespec/nodespec/internal/result"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Kind is how the documents of one model are recognised. nodespec.Kind describes the fields.
type Kind struct {
	Name, APIVersion, KubernetesKind, PulumiType, TerraformType, Parent string

	SameVersions []string
	Evidence     [][]string
	Retired      map[string]string
	Model        *judge.Model
	// Position is the kind's place in the reader's list.
	Position int
}

// Kinds are those that a document may have.
type Kinds []*Kind

// Names returns the kinds' names, sorted, and each once.
func (ks Kinds) Names() []string {
	var names []string
	for _, k := range ks {
		names = append(names, k.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ByPulumiType takes spotinst:aws/ocean:Ocean for spotinst:aws:Ocean, and
// spotinst:index:X for spotinst:X.
func (ks Kinds) ByPulumiType(token string) *Kind {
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
// write. Its faults are for one of our kinds in a version that we do not model.
func (ks Kinds) byAPIVersion(doc document.Document) (*Kind, []result.Finding) {
	var otherVersions Kinds
	var lookalike *Kind
	for _, k := range ks {
		sameKind, sameVersion := strings.EqualFold(k.KubernetesKind, doc.Kind), strings.EqualFold(k.APIVersion, doc.APIVersion) || slices.Contains(k.SameVersions, doc.APIVersion)
		switch {
		case k.APIVersion == "":
		case sameKind && sameVersion:
			return k, nil
		case sameKind && (doc.APIVersion == "" || Group(k.APIVersion) == Group(doc.APIVersion) || k.fitsWhole(doc)):
			otherVersions = append(otherVersions, k)
		case sameVersion && (strings.EqualFold(k.KubernetesKind+"s", doc.Kind) || k.fitsWhole(doc)):
			lookalike = k
		}
	}
	if otherVersions == nil {
		return lookalike, nil
	}
	return nil, []result.Finding{{Path: "apiVersion", Message: otherVersions.wrongVersion(doc), Line: doc.Line, Rule: "version"}}
}

func (ks Kinds) wrongVersion(doc document.Document) string {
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

// Group returns the group of an apiVersion.
func Group(apiVersion string) string {
	group, _, _ := strings.Cut(apiVersion, "/")
	return group
}

// inVersion returns the kinds of an apiVersion.
func (ks Kinds) inVersion(apiVersion string) (some Kinds) {
	for _, k := range ks {
		if apiVersion != "" && (k.APIVersion == apiVersion || slices.Contains(k.SameVersions, apiVersion) || k.Retired[apiVersion] != "") {
			some = append(some, k)
		}
	}
	return some
}

// namedBy returns the plain kind that stands between the dots of a file's name, as in web.palette-gke-pool.yaml, or nil.
func (ks Kinds) namedBy(file string) *Kind {
	for part := range strings.SplitSeq(path.Base(file), ".") {
		if i := slices.IndexFunc(ks, func(k *Kind) bool { return k.Name == part && k.APIVersion == "" }); i >= 0 {
			return ks[i]
		}
	}
	return nil
}

// ErrUnclear is matched by the error for a document whose fields do not tell its kind.
var ErrUnclear = errors.New("say which kind it is")

// unclear words why a document of a named file has no kind. ks fit it equally well, or are nil.
func (ks Kinds) unclear(line int) error {
	if ks == nil {
		return fmt.Errorf("the document on line %d fits no model; %w", line, ErrUnclear)
	}
	return fmt.Errorf("the document on line %d fits %s; %w", line, strings.Join(ks.Names(), ", "), ErrUnclear)
}
