package reach

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// file is one file that is not documentation.
type file struct {
	tree.File
	below  string
	digest digest
	unit   *unit
	parts  []*part
	advice string // how to compare it, should it be an input by itself
	// compared is set if it has documents of our kinds, or went into a build. Then it is no input.
	compared bool
	// manifest is set if it has only Kubernetes objects. Outside a chart, they are compared one by one.
	manifest bool
	// values is set for YAML or JSON that is no Kubernetes object.
	values bool
	// variables is set if any of its keys may give a placeholder its value.
	variables bool
}

// part is a piece of a file that stands for itself: a block of HCL, a release, an object, or else the whole file.
type part struct {
	hot bool // it holds our kinds
	// paths are the files and folders that it deploys or reads.
	paths []string
	// deploys is set for an object of Flux or Argo.
	deploys bool
	// shallow is set if the root as a path stands only for the files right in it.
	shallow bool
	// shared is set if it serves the other parts, as the locals of a module do.
	shared bool
	// module is the name of the Terraform module that it calls, and uses those whose outputs it reads.
	module string
	uses   []string
	text   []byte // of a part of a Helmfile
}

func (f *file) text() []byte {
	data, _ := tree.Read(f.Path) // if it cannot be read it is empty, and so differs from a version that can
	return normalized(data)
}

func (v *version) readFiles(read Read) {
	ours, others := map[string]bool{}, map[string]bool{}
	for _, o := range read.Set.Objects() {
		if o.Kind != nil || o.Err() != nil || strings.HasSuffix(o.KubernetesKind, "NodeClass") {
			ours[o.File] = true
			v.hold(read.Sources[o.File].Below())
		} else {
			others[o.File] = true
		}
	}
	partly := map[string]bool{}
	for _, skipped := range read.Set.Skipped() {
		partly[skipped.File] = partly[skipped.File] || skipped.Cause != nodespec.SkipOtherKind
	}
	v.findUnits()
	for _, f := range v.sorted {
		f.compared, f.manifest, f.advice = ours[f.Name] || read.Built[f.Path], others[f.Name] && !partly[f.Name], adviseRender
		if f.Size > tree.Largest {
			v.readLarge(f)
			continue
		}
		text := f.text()
		if f.digest = sha256.Sum256(text); isBinary(text) {
			continue
		}
		switch {
		case f.compared && v.names.Ours(text):
			v.hold(f.below)
			v.notePlaceholders(text)
		case !f.compared && !f.manifest:
			v.readText(f, text)
		}
	}
}

// readLarge searches a file piece by piece.
func (v *version) readLarge(f *file) {
	const piece, overlap = 1 << 20, 1 << 12
	opened, err := os.Open(f.Path)
	if err != nil {
		return
	}
	defer opened.Close() //nolint:errcheck // it is only read
	hash, whole, buffer := sha256.New(), &part{}, make([]byte, overlap+piece)
	for {
		size, err := io.ReadFull(opened, buffer[overlap:])
		hash.Write(buffer[overlap : overlap+size])
		whole.hot = whole.hot || !isBinary(buffer[overlap:overlap+size]) && v.names.Ours(buffer[:overlap+size])
		if copy(buffer, buffer[piece:]); err != nil {
			break
		}
	}
	f.digest, f.parts = digest(hash.Sum(nil)), []*part{whole}
}

var (
	hclFile      = regexp.MustCompile(`\.(tf|tofu|hcl|tfvars)(\.json)?$`)
	yamlFile     = regexp.MustCompile(`(?i)\.(ya?ml|json)(\.\w+)?$|\.gotmpl$`)
	importerFile = regexp.MustCompile(`\.(jsonnet|libsonnet|cue)$|^(Chart|requirements)\.yaml$`)
	hasKind      = regexp.MustCompile(`(?m)^kind:|^\s{0,4}"kind":`)

	hclBlock = regexp.MustCompile(`(?m)^(resource|data|module|locals|variable|output|provider|terraform)\b`)
	document = regexp.MustCompile(`(?m)^---`)

	moduleCall = regexp.MustCompile(`^module\s+"?([\w-]+)`)
	moduleUse  = regexp.MustCompile(`\bmodule\.([\w-]+)`)
)

// readText cuts a file into parts, by its language.
func (v *version) readText(f *file, text []byte) {
	name := path.Base(f.below)
	switch {
	case hclFile.MatchString(name):
		v.readHCL(f, withoutComments(text))
	case yamlFile.MatchString(name) && IsDeployer(text):
		for _, doc := range cut(withoutComments(text), document) {
			if f.parts = append(f.parts, &part{hot: v.names.Ours(doc)}); IsDeployer(doc) {
				f.parts = append(f.parts, v.deployer(f.below, doc))
			}
		}
	case yamlFile.MatchString(name) && helmfileKey.Match(text):
		v.readHelmfile(f, withoutComments(text))
	case importerFile.MatchString(name):
		text = withoutComments(text)
		f.parts = []*part{{hot: v.names.Ours(text) || path.Ext(name) == ".yaml" && namesKarpenter(descriptions.ReplaceAll(text, nil)), paths: v.mentioned(f.below, text)}}
	case yamlFile.MatchString(name) && !strings.HasPrefix(name, "kustomization.") && !hasKind.Match(text) && !isHidden(f.below):
		f.values, f.advice = true, adviseValues
		text = withoutComments(text)
		isValues := path.Ext(name) != ".json" || strings.Contains(f.below, "values") || hasKarpenter(text) && poolKey.Match(text)
		f.parts = []*part{{hot: v.names.Ours(text) || isValues && (namesKarpenter(text) || hasKarpenter([]byte(f.below)))}}
		if f.isHot() {
			v.notePlaceholders(text)
		}
	case v.names.Ours(text) && v.names.Ours(withoutComments(text)) || f.unit.is(program) && !isHidden(f.below) && v.names.inProgram(text):
		f.parts = []*part{{hot: true, paths: v.mentioned(f.below, withoutComments(text))}}
		v.notePlaceholders(text)
	}
}

// descriptions finds the prose of a Chart.yaml.
var descriptions = regexp.MustCompile(`(?m)^description:.*`)

func (v *version) readHCL(f *file, text []byte) {
	f.advice = adviseTerraform
	for _, block := range cut(text, hclBlock) {
		p := &part{paths: v.mentioned(f.below, block), shared: bytes.HasPrefix(block, []byte("locals")) || bytes.HasPrefix(block, []byte("data"))}
		installs := bytes.Contains(block, []byte("helm")) || path.Ext(f.below) == ".hcl" || poolKey.Match(block)
		p.hot = v.names.Ours(block) || installs && namesKarpenter(block)
		if call := moduleCall.FindSubmatch(block); call != nil {
			p.module = string(call[1])
		}
		for _, use := range moduleUse.FindAllSubmatch(block, -1) {
			p.uses = append(p.uses, string(use[1]))
		}
		f.parts = append(f.parts, p)
	}
	// A block may name a kind only together with the file's other blocks.
	f.parts = append(f.parts, &part{hot: v.names.Ours(text)})
}

// cut starts a new piece at each match.
func cut(text []byte, start *regexp.Regexp) [][]byte {
	var pieces [][]byte
	from := 0
	for _, match := range start.FindAllIndex(text, -1) {
		pieces, from = append(pieces, text[from:match[0]]), match[0]
	}
	return append(pieces, text[from:])
}
