package conformance

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/karpenter"
)

var crdFolder = flag.String("crds", "", "a folder of another release's CRDs, named for the release (as in 1.12) or, for the newest, next")

// release is that of the CRDs, and so the one that our side is asked to follow.
var release = sync.OnceValue(func() karpenter.Release {
	switch name := filepath.Base(*crdFolder); {
	case *crdFolder == "":
		return must(karpenter.ParseRelease("v1.14.1")) // as in go.mod
	case name == "next":
		return karpenter.Release{}
	default:
		return must(karpenter.ParseRelease(name))
	}
})

func isAtLeast(minor int) bool {
	return must(strconv.Atoi(strings.TrimPrefix(release().String(), "1."))) >= minor
}

func isNewest() bool { return release() == karpenter.Release{} }

// A subject is one of Karpenter's kinds: the real system's side, ours, and how to make requests for it.
type subject struct {
	group, kind string
	name        string        // of its subtests, by default the kind
	crd         func() object // a fresh copy of the CRD's only version
	// controllerFaults finds what Karpenter cannot use in a stored object, and controllerRefuses whether there is any.
	controllerFaults  func(stored object) []fault
	controllerRefuses func(stored object) bool
	controllerChecks  []string
	redundant         map[string]string // the rules whose absence changes no verdict, with the reason

	model
	// respell returns the spec, with one spelling of the few things that our types write in their own way.
	respell func(doc object) any

	edges  []edge
	parts  []part
	valid  func(generator) object
	revise func(g generator, doc object)              // makes one valid change, or by chance none
	touch  func(g generator, doc object, path string) // makes a valid change in the list or map at a path, or else beside it
	// canBeStored rules out the invalid objects that no release's CRD has let in.
	canBeStored func(doc object) bool
	// covers, if there is one, rules out the objects that we hold to another build of the CRD.
	covers func(doc object) bool
}

// eachKind runs a test for each subject.
func eachKind(t *testing.T, test func(t *testing.T, s *server)) {
	t.Parallel()
	for _, s := range append(azureServers(), upstreamServer(), classServer()) {
		t.Run(cmp.Or(s.name, s.kind), func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

// readCRD returns the only version of the module's CRD, or of that in the folder of -crds.
func readCRD(ofModule []byte, file string) object {
	text := ofModule
	if *crdFolder != "" {
		text = must(os.ReadFile(filepath.Join(*crdFolder, file)))
	}
	return getObject(parse[object](must(yaml.YAMLToJSON(text))), "spec.versions.0")
}

// schemaAt returns the schema of a field, whose path is spelled as walkSchema spells it.
func schemaAt(crd object, path string) object {
	path = strings.NewReplacer(".*", ".items", ".", ".properties.").Replace("." + path)
	return getObject(crd, "schema.openAPIV3Schema"+path)
}

// A model is our side of a subject, with its Go type hidden.
type model struct {
	plan    *plan.Type
	decodes func(doc object) bool
	// answer returns our findings, and the document with its defaults. That is nil if it does not decode.
	answer func(r request) (object, nodespec.Findings)
}

func modelOf[T any, M nodespec.Model[T]](validate func(r karpenter.Release, value, old *T) field.ErrorList) model {
	decodes := func(doc object) bool {
		_, err := nodespec.Decode[T](encode(doc))
		return err == nil
	}
	answer := func(r request) (object, nodespec.Findings) {
		value, err := nodespec.Decode[T](encode(r.doc))
		if findings, ok := errors.AsType[nodespec.Findings](err); ok {
			return nil, judged(findings)
		}
		var old *T
		if r.stored != nil {
			old = must(nodespec.Decode[T](encode(r.stored)))
		}
		findings := nodespec.NewFindings(validate(release(), value, old))
		M(value).Default()
		return parse[object](encode(value)), judged(findings)
	}
	return model{plan.For[T](), decodes, answer}
}

// judged drops what only the newest release's controller could confirm, which does not build here.
func judged(findings nodespec.Findings) nodespec.Findings {
	return slices.DeleteFunc(findings, func(f nodespec.Finding) bool { return isNewest() && strings.HasPrefix(f.Path, "spec.kubelet.") })
}

// since returns value if the release is 1.minor or later, and else before. It keeps most of what is generated valid.
func since[T any](minor int, value, before T) T {
	if isAtLeast(minor) {
		return value
	}
	return before
}
