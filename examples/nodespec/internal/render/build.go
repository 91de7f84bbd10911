package render

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// Build fills in Data or Err. It leaves out the objects of each file for whose name skip is true.
//
// A patch fails if its object is in a part that was left out. So there, a second
// try is made with only the patches for whose text matters is true.
func (t *Target) Build(skip func(name string) bool, matters func(text []byte) bool) {
	built, err := t.run(nil)
	if err != nil && t.Omitted() != nil {
		built, err = t.run(matters)
	}
	if err == nil {
		err = t.write(built, skip)
	}
	if err != nil {
		t.Data, t.Err = nil, err
	}
}

// Kustomize keeps its schema in a global variable, writes to the process's standard
// error, and fetches with the default transport. So one build runs at a time.
var building sync.Mutex

func (t *Target) run(keepPatch func([]byte) bool) (built resmap.ResMap, err error) {
	building.Lock()
	defer building.Unlock()
	defer isolate()()
	if slices.ContainsFunc(t.layers, func(k *kustomization) bool { return len(k.spec.OpenAPI) > 0 }) {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	files := &disk{FileSystem: filesys.MakeFsOnDisk(), target: t, keepPatch: keepPatch}
	defer func() {
		if recover() != nil {
			err = errors.New("it stops")
		}
		if err != nil {
			err = t.explain(err, files.refused)
		}
	}()
	options := krusty.MakeDefaultOptions() // they allow only the built-in plugins, and no Helm
	options.LoadRestrictions = types.LoadRestrictionsNone
	return krusty.MakeKustomizer(options).Run(files, filepath.Dir(t.Path))
}

// isolate silences Kustomize and takes the network from it, until undo is called.
func isolate() (undo func()) {
	stderr, logged, transport := os.Stderr, log.Writer(), http.DefaultTransport
	os.Stderr, http.DefaultTransport = nil, offline{} // a nil file refuses each write
	log.SetOutput(io.Discard)
	return func() {
		os.Stderr, http.DefaultTransport = stderr, transport
		log.SetOutput(logged)
	}
}

type offline struct{}

// ErrRemote is the cause of a failed build that lists a patch or another file by its URL.
var ErrRemote = errors.New("it lists a file by its URL, and nothing is fetched")

func (offline) RoundTrip(*http.Request) (*http.Response, error) { return nil, ErrRemote }

// harmless finds those of Kustomize's reasons that quote no value. The others may quote a whole patch, with its secrets.
var harmless = regexp.MustCompile(strings.Join([]string{
	`(no matches for Id|multiple matches for Id|already registered id:|no resource matches strategic merge patch) "?[\w.\[\]/:-]+"?`,
	`(doc is missing (path|key):|testing value) "?/[\w./~-]+"?( failed)?`,
	`yaml: line \d+: (did not find expected|could not find expected|mapping values are|found character|found unexpected)[^:'"\\]*`,
	`mapping key "[\w./-]+" already defined`, `unknown field "\w+"`, `cannot unmarshal \w+ into Go struct field [\w.]+`,
	`unable to find field "[\w./=\[\]-]+"`, `nothing selected by [\w.\[\]/:-]+`, `missing (metadata\.name|kind)`,
	`(add|remove|replace|move|copy) operation does not apply`, `Unable to (access|remove) (invalid index|nonexistent key)`,
	`cycle detected`, `unable to find one of 'kustomization.yaml'`, `Found multiple kustomization files`, `external plugins disabled`,
	`apiVersion for \w+ should be [\w./]+`, `kind should be Kustomization or Component`, `kustomization\.yaml is empty`, `unable to parse SM or JSON patch`,
}, "|"))

func (t *Target) explain(err, refused error) error {
	if strings.Contains(err.Error(), ErrRemote.Error()) { // Kustomize does not always wrap
		refused = ErrRemote
	}
	if reason := reasonIn(err); refused == nil && (reason == unknownReason || strings.Contains(reason, "yaml: line") || strings.Contains(reason, "unable to parse")) {
		refused = t.syntaxFault()
	}
	for _, k := range t.layers {
		if refused == nil && k.err != nil {
			refused = fmt.Errorf("%s: %s", t.Place.Spell(k.path), reasonIn(k.err))
		}
	}
	if refused == nil {
		refused = errors.New(reasonIn(err))
	}
	return fmt.Errorf("does not build: %w", refused)
}

// syntaxFault returns the first one in the target's YAML files, or nil. Kustomize does not say which file it is in.
func (t *Target) syntaxFault() error {
	for _, file := range t.Files() {
		if ext := filepath.Ext(file); ext != ".yaml" && ext != ".yml" {
			continue
		}
		data, _ := tree.Read(file) // a missing one has no fault
		for _, err := range nodespec.Split(data) {
			if faults, ok := errors.AsType[nodespec.Findings](err); ok {
				return fmt.Errorf("%s:%d: %s", t.Place.Spell(file), faults[0].Line, faults[0].Message)
			}
		}
	}
	return nil
}

const unknownReason = "run kustomize build to see why"

func reasonIn(err error) string {
	reasons := harmless.FindAllString(err.Error(), -1)
	if reasons == nil {
		return unknownReason
	}
	return strings.Join(slices.Compact(reasons), ": ")
}

// origin is where a built object comes from.
type origin struct {
	line int    // in Data
	text []byte // its part of Data
	file string // on disk, or "" if it was generated
}

func (t *Target) write(built resmap.ResMap, skip func(name string) bool) error {
	t.Data = []byte{}
	line := 1
	for _, object := range built.Resources() {
		from := origin{line: line}
		if o, err := object.GetOrigin(); err == nil && o != nil && o.Path != "" {
			from.file = t.own().resolve(o.Path)
		}
		if from.file != "" && skip(t.Place.Spell(from.file)) {
			continue
		}
		var err error
		if !slices.Contains(t.own().spec.BuildMetadata, types.OriginAnnotations) {
			err = object.SetOrigin(nil)
		}
		if err == nil {
			from.text, err = object.AsYAML()
		}
		if err != nil {
			return t.explain(err, nil)
		}
		t.origins = append(t.origins, from)
		t.Data = append(append(t.Data, from.text...), "---\n"...)
		line += bytes.Count(from.text, []byte("\n")) + 1
	}
	return nil
}
