package reach

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// deployerGroup matches the API groups whose objects make a tool apply other objects.
var deployerGroup = regexp.MustCompile(`(kustomize|helm|source)\.toolkit\.fluxcd\.io/|fluxcd\.controlplane\.io/|argoproj\.io/v1alpha1|helm\.(cattle|crossplane|m\.crossplane|fluxcd)\.io/|addons\.cluster\.x-k8s\.io/|infra\.contrib\.fluxcd\.io/`)

// argoOther matches the kinds that share the group of Argo CD, and deploy nothing.
var argoOther = regexp.MustCompile(`^(Rollout|AppProject|Experiment|Sensor|Event\w+|\w*Workflow\w*|\w*Analysis\w+)$`)

// IsDeployer reports whether a text may hold an object of Flux, Argo CD or their like.
func IsDeployer(text []byte) bool {
	return slices.ContainsFunc([]string{"fluxcd.", "argoproj.io", "helm.c", "helm.m.", "addons.cluster"}, func(hint string) bool {
		return bytes.Contains(text, []byte(hint))
	}) && deployerGroup.Match(text)
}

// object is a Kubernetes object of another kind that may carry ours.
type object struct {
	part
	*nodespec.Object
	below, key, advice string
	content            []byte
}

var (
	pointer    = regexp.MustCompile(`\b(path|chart)["']?[ \t]*:[ \t]*["']?([\w.*@+/-]+)`)
	valuesFile = regexp.MustCompile(`[\w.*@+/-]+\.(ya?ml|json)\b|\.\./[\w.*@+/-]+`)
	waitsFor   = regexp.MustCompile(`(?m)"(dependsOn|healthChecks)":\[[^\]]*\]|^ *(dependsOn|healthChecks):.*(\n *(- |name:|namespace:|kind:|apiVersion:).*)*`)
	fluxBuild  = regexp.MustCompile(`kustomize\.toolkit\.fluxcd\.io/v`)
)

// deployer takes the text of one object.
func (v *version) deployer(from string, text []byte) *part {
	isFlux := fluxBuild.Match(text)
	own := waitsFor.ReplaceAll(text, nil)
	p := &part{hot: v.names.Ours(own) || namesKarpenter(own), deploys: true, shallow: !isFlux && !bytes.Contains(text, []byte("recurse"))}
	globbed := withGlobs(own)
	folders := pointersIn(globbed)
	if isFlux && folders == nil {
		folders = []string{"."}
	}
	for _, folder := range folders {
		p.paths = append(p.paths, v.fromRoot(folder)...)
	}
	for _, name := range valuesFile.FindAllString(globbed, -1) {
		p.paths = append(p.paths, v.fromRoot(strings.TrimPrefix(name, "*/"))...)
		for _, folder := range folders {
			p.paths = append(p.paths, v.fromRoot(path.Join(folder, name))...)
		}
	}
	p.paths = slices.DeleteFunc(p.paths, func(to string) bool { return to == from })
	return p
}

// pointersIn returns the folders that an object names. A path that is all filled in says nothing.
func pointersIn(globbed string) []string {
	var folders []string
	for _, match := range pointer.FindAllStringSubmatch(globbed, -1) {
		if to := match[2]; to != "*" && to != "/" {
			folders = append(folders, to)
		}
	}
	return folders
}

// Deployed returns a test for whether an object of Flux or Argo among the files points at a file's folder.
func Deployed(files []tree.File) func(tree.File) bool {
	var folders map[string]bool
	return func(asked tree.File) bool {
		if folders == nil {
			folders = map[string]bool{}
			v := newVersion(files, Names{})
			for _, f := range v.sorted {
				if !f.IsData() {
					continue
				}
				text := f.text()
				if !IsDeployer(text) {
					continue
				}
				for _, doc := range cut(text, document) {
					if !IsDeployer(doc) {
						continue
					}
					for _, pointer := range pointersIn(withGlobs(withoutComments(doc))) {
						for _, folder := range v.fromRoot(pointer) {
							folders[folder] = true
						}
					}
				}
			}
		}
		return folders[path.Dir(asked.Below())]
	}
}

// harmless matches the versions of what never carries another object: workloads, nodes, and Karpenter's own.
var harmless = regexp.MustCompile(`^(apps|policy|monitoring\.coreos\.com|rbac\.authorization\.k8s\.io|karpenter\.[\w.]+)/`)

func mayCarry(o *nodespec.Object) bool {
	isCore := o.APIVersion == "v1"
	return !harmless.MatchString(o.APIVersion) && !strings.HasSuffix(o.KubernetesKind, "NodeClass") && o.KubernetesKind != "NodePool" &&
		(!isCore || o.KubernetesKind == "ConfigMap" || o.KubernetesKind == "Secret")
}

func (v *version) readObjects(read Read) {
	for _, o := range read.Set.Objects() {
		if o.Kind != nil || o.KubernetesKind == "" || o.Address != "" || o.PulumiType != "" || o.Err() != nil || !mayCarry(o) {
			continue
		}
		source := read.Sources[o.File]
		carrier := &object{Object: o, below: source.Below(), advice: adviseRender, content: contentOf(o)}
		folder := ""
		if source.Place.IsDir {
			folder = path.Dir(carrier.below)
		}
		carrier.key = strings.Join([]string{"object", folder, o.KubernetesKind, o.Namespace, o.Name}, " ")
		switch {
		case deployerGroup.MatchString(o.APIVersion) && !argoOther.MatchString(o.KubernetesKind):
			carrier.part, carrier.advice = *v.deployer(carrier.below, carrier.content), adviseValues
			if o.KubernetesKind == "Kustomization" {
				carrier.advice = adviseFlux
			} else if strings.HasPrefix(o.APIVersion, "argoproj") {
				carrier.advice = adviseArgo
			}
		case o.KubernetesKind != "CustomResourceDefinition":
			carrier.hot = v.names.Ours(carrier.content)
		}
		v.objects = append(v.objects, carrier)
	}
}

// contentOf returns an object as JSON with sorted keys, and without its status.
func contentOf(o *nodespec.Object) []byte {
	data, err := o.Document().MarshalJSON()
	var members map[string]any
	if err != nil || json.Unmarshal(data, &members) != nil {
		return nil
	}
	delete(members, "status")
	var sorted bytes.Buffer
	encoder := json.NewEncoder(&sorted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(members) // it came from JSON
	return sorted.Bytes()
}

// These find, in JSON with sorted keys, the objects that hold a release's values or its source.
var (
	references = regexp.MustCompile(`"(valuesFrom":\[[^\]]*|(sourceRef|chartRef)":\{[^}]*)`)
	reference  = regexp.MustCompile(`"kind":"(\w+)","name":"([^"]+)"`)
)

func (v *version) markObjects() {
	used := map[[2]string]string{}
	for _, o := range v.objects {
		if !o.hot {
			continue
		}
		v.notePlaceholders(o.content)
		for _, list := range references.FindAll(o.content, -1) {
			for _, to := range reference.FindAllSubmatch(list, -1) {
				used[[2]string{string(to[1]), string(to[2])}] = o.advice
			}
		}
	}
	for _, o := range v.objects {
		it := v.items[o.key]
		if it == nil {
			it = &item{name: o.File, object: o.Object}
			v.items[o.key] = it
		}
		content := o.content
		if content == nil && v.files[o.below] != nil { // JSON cannot hold it, so its file stands for it
			content = v.files[o.below].text()
			o.hot = o.hot || v.names.Ours(content) || namesKarpenter(content)
		}
		it.digest = sha256.Sum256(append(it.digest[:], content...))
		unhashed := o.Name[:max(strings.LastIndex(o.Name, "-"), 0)] // a generator adds a hash
		for _, name := range []string{o.Name, unhashed} {
			if advice := used[[2]string{o.KubernetesKind, name}]; advice != "" {
				it.advice = advice
			}
		}
		if o.hot {
			it.advice = o.advice
		}
	}
}
