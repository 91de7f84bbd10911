package render

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// kustomization is one file of that name, and what it lists. All paths are on disk.
type kustomization struct {
	path string
	text []byte
	err  error // why it cannot be read
	// spec is without what needs the network or a program, and omitted words those parts.
	spec    types.Kustomization
	omitted []string

	includes  []*kustomization
	resources []string // the files that are listed as such
	others    []string // patches, and all other files
	charts    []string // the folders of its local Helm charts
}

// kustomizations reads each file once.
type kustomizations map[string]*kustomization

func hasKustomizationName(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(name))
}

// at returns nil if there is no such file, or if it is something else under that name.
func (all kustomizations) at(path string) *kustomization {
	if k, known := all[path]; known {
		return k
	}
	k := &kustomization{path: path}
	if k.text, k.err = tree.Read(path); k.err == nil {
		k.err = k.spec.Unmarshal(k.text)
	}
	if os.IsNotExist(k.err) || k.err != nil && notKustomize.Match(k.text) {
		all[path] = nil
		return nil
	}
	all[path] = k
	if k.err != nil {
		all.listMentioned(k, k.text)
	} else {
		k.spec.FixKustomization()
		all.list(k)
	}
	return k
}

// notKustomize finds Flux's object of the same kind, and the action of a template.
var notKustomize = regexp.MustCompile(`(?m)^apiVersion: *["']?kustomize\.toolkit\.fluxcd\.io|^[^#\n]*\{\{`)

// list fills in what a kustomization lists, and takes out of it what cannot be built here.
func (all kustomizations) list(k *kustomization) {
	spec := &k.spec
	for _, entries := range []*[]string{&spec.Resources, &spec.Components} {
		*entries = slices.DeleteFunc(*entries, k.omitRemote)
		for _, entry := range *entries {
			all.add(k, entry, &k.resources)
		}
	}
	for _, entries := range []*[]string{&spec.Generators, &spec.Transformers, &spec.Validators} {
		*entries = slices.DeleteFunc(*entries, func(entry string) bool { return k.omitRemote(entry) || all.omitPlugin(k, entry) })
	}
	files := slices.Concat(spec.Crds, spec.Configurations, []string{spec.OpenAPI["path"]})
	for _, patch := range slices.Concat(spec.Patches, spec.PatchesJson6902) { //nolint:staticcheck // people still write it
		files = append(files, patch.Path)
	}
	for _, patch := range spec.PatchesStrategicMerge { //nolint:staticcheck // people still write it
		files = append(files, string(patch))
	}
	for _, replacement := range spec.Replacements {
		files = append(files, replacement.Path)
	}
	for _, generator := range spec.ConfigMapGenerator {
		files = append(files, sourcesOf(generator.GeneratorArgs)...)
	}
	for _, generator := range spec.SecretGenerator {
		files = append(files, sourcesOf(generator.GeneratorArgs)...)
	}
	for _, chart := range spec.HelmCharts {
		k.omitted = append(k.omitted, "the Helm chart "+chart.Name)
		k.charts = append(k.charts, k.resolve(filepath.Join(cmp.Or(cmp.Or(spec.HelmGlobals, new(types.HelmGlobals)).ChartHome, types.HelmDefaultHome), chart.Name)))
		files = append(append(files, chart.ValuesFile), chart.AdditionalValuesFiles...)
	}
	spec.HelmCharts, spec.HelmGlobals = nil, nil
	for _, file := range files {
		if file != "" && !isInline(file) {
			k.others = append(k.others, k.resolve(file))
		}
	}
}

func sourcesOf(generator types.GeneratorArgs) []string {
	files := slices.Clone(generator.EnvSources)
	for _, source := range generator.FileSources {
		files = append(files, source[strings.Index(source, "=")+1:]) // key=path
	}
	return files
}

func isInline(entry string) bool { return strings.ContainsAny(entry, "\n{") }

// resolve gives a path in the form of [tree.File.Path].
func (k *kustomization) resolve(entry string) string {
	if !filepath.IsAbs(entry) {
		entry = filepath.Join(filepath.Dir(k.path), entry)
	}
	return filepath.Join(tree.Real(filepath.Dir(entry)), filepath.Base(entry))
}

// add takes an entry that is a file, or the folder of another kustomization.
func (all kustomizations) add(k *kustomization, entry string, files *[]string) {
	path := k.resolve(entry)
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		*files = append(*files, path)
		return
	}
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if included := all.at(filepath.Join(tree.Real(path), name)); included != nil && included != k {
			k.includes = append(k.includes, included)
		}
	}
}

// remote matches, in lower case, all that Kustomize would hand to git or fetch.
var remote = regexp.MustCompile(`^(git::|[a-z][a-z0-9+.-]*://|https?:|github\.com[/:]|[a-z][a-z0-9-]*@[^/:]*[/:])`)

// credentials finds a URL's user, password and query, but for its ref.
var credentials = regexp.MustCompile(`(://)[^/]*@|([?&](?:ref|version)=[^&]*)|[?&][^&]*`)

func (k *kustomization) omitRemote(entry string) bool {
	if !remote.MatchString(strings.ToLower(entry)) {
		return false
	}
	k.omitted = append(k.omitted, "the remote base "+credentials.ReplaceAllString(entry, "$1$2"))
	return true
}

// omitPlugin takes the configuration of a generator or a transformer, inline or by its path.
func (all kustomizations) omitPlugin(k *kustomization, entry string) bool {
	text := []byte(entry)
	if !isInline(entry) {
		all.add(k, entry, &k.others)
		text, _ = tree.Read(k.resolve(entry)) // the build gives the error, or finds a folder
	}
	all.listMentioned(k, text)
	for doc := range nodespec.Split(text) {
		if doc.Kind != "" && doc.APIVersion != konfig.BuiltinPluginApiVersion || doc.Kind == "HelmChartInflationGenerator" {
			k.omitted = append(k.omitted, "the plugin "+doc.Kind)
			return true
		}
	}
	return false
}

// listMentioned takes each word of a text that is the path of a file or a folder for listed.
func (all kustomizations) listMentioned(k *kustomization, text []byte) {
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"',[]{}=", r) }) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(k.path), string(word))); err == nil && word[0] != '/' {
				all.add(k, string(word), &k.others)
			}
		}
	}
}
