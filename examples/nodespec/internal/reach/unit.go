package reach

import (
	"bytes"
	"crypto/sha256"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

type unitSort int

const (
	chart   unitSort = iota + 1
	module           // of Terraform or Terragrunt
	program          // of Pulumi, in a language other than YAML
)

// unit is a folder whose files work together.
type unit struct {
	sort    unitSort
	folder  string
	library bool // a chart that only lends its templates
	files   []*file
	marked  bool
}

func (u *unit) is(sort unitSort) bool { return u != nil && u.sort == sort }

func (u *unit) advice() string {
	return [...]string{chart: adviseChart, module: adviseTerraform, program: adviseProgram}[u.sort]
}

var (
	libraryChart = regexp.MustCompile(`(?m)^type:\s*["']?library`)
	yamlRuntime  = regexp.MustCompile(`runtime:\s*(name:\s*)?["']?yaml`)
	// moduleFile matches what belongs to a module though it lies in a folder below it.
	moduleFile = regexp.MustCompile(`\.(tfvars(\.json)?|tftpl|tpl|tmpl)$`)
)

func (v *version) findUnits() {
	for _, f := range v.sorted {
		u := &unit{folder: path.Dir(f.below)}
		switch name := path.Base(f.below); {
		case name == "Chart.yaml":
			u.sort, u.library = chart, libraryChart.Match(f.text())
		case (name == "Pulumi.yaml" || name == "Pulumi.yml") && !yamlRuntime.Match(f.text()) && bytes.Contains(f.text(), []byte("runtime")):
			u.sort = program
		case hclFile.MatchString(name) && !moduleFile.MatchString(name):
			u.sort = module
		}
		if other := v.units[u.folder]; u.sort != 0 && (other == nil || other.sort > u.sort) {
			v.units[u.folder] = u
		}
	}
	for _, f := range v.sorted {
		for folder := range above(f.below) {
			u := v.units[folder]
			if u == nil {
				continue
			}
			if !u.is(module) || folder == path.Dir(f.below) || moduleFile.MatchString(f.below) {
				f.unit, u.files = u, append(u.files, f)
				break
			}
		}
	}
}

func (f *file) isHot() bool { return slices.ContainsFunc(f.parts, func(p *part) bool { return p.hot }) }

// markInputs gives each file an item, and those of the inputs their advice.
func (v *version) markInputs() {
	for _, f := range v.sorted {
		v.items["file "+f.below] = &item{name: f.Name, digest: f.digest}
	}
	for _, f := range v.sorted {
		inChart := f.unit.is(chart) && v.holds[f.below] && (!f.values || v.names.Ours(f.text()))
		if inChart || f.isHot() && !f.values && f.unit != nil && (f.unit.is(program) || hclFile.MatchString(f.below) || moduleFile.MatchString(f.below)) {
			v.markUnit(f.unit)
		}
	}
	for _, f := range v.sorted {
		if f.isHot() {
			v.mark(f, f.advice)
			v.follow(f.parts, f.advice)
		}
	}
	for _, o := range v.objects {
		if o.hot {
			v.followDeployed(o.paths, o.advice)
		}
	}
}

// sameValues reports whether two versions of a values file differ only in comments and layout.
func sameValues(old, updated *file) bool {
	if old == nil || updated == nil || !old.values || !strings.Contains(old.below, "values") {
		return false
	}
	was, ok := byMeaning(old.text())
	is, alsoOK := byMeaning(updated.text())
	return ok && alsoOK && was == is
}

func (v *version) mark(f *file, advice string) {
	if it := v.items["file "+f.below]; it.advice == "" && !f.compared && (!f.manifest || f.unit.is(chart)) {
		it.advice = advice
	}
}

func (v *version) markUnit(u *unit) {
	if u.marked {
		return
	}
	u.marked = true
	var parts []*part
	for _, f := range u.files {
		if !isHidden(strings.TrimPrefix(f.below, u.folder+"/")) || strings.HasSuffix(f.below, ".helmignore") || hclFile.MatchString(f.below) {
			v.mark(f, u.advice())
			parts = append(parts, f.parts...)
		}
	}
	switch u.sort {
	case chart:
		v.markAroundChart(u, parts)
	case module:
		v.follow(parts, adviseTerraform)
		v.markAroundModule(u)
	case program:
		v.follow(parts, adviseProgram)
	}
}

// follow marks what the hot parts read, with what their shared parts read and the modules whose outputs they use.
func (v *version) follow(parts []*part, advice string) {
	used := map[string]bool{}
	for _, p := range parts {
		for i := 0; (p.hot || p.shared) && i < len(p.uses); i++ {
			used[p.uses[i]] = true
		}
	}
	for _, p := range parts {
		if p.hot && p.deploys {
			v.followDeployed(p.paths, advice)
			continue
		}
		for i := 0; (p.hot || p.shared || used[p.module]) && i < len(p.paths); i++ {
			v.markPath(p.paths[i], advice)
		}
	}
}

// followDeployed marks the charts and values that Flux or Argo is told to use. Any other folder is read as it is.
func (v *version) followDeployed(paths []string, advice string) {
	for _, to := range paths {
		if v.files[to] != nil || v.units[to].is(chart) {
			v.markPath(to, advice)
		}
	}
}

func (v *version) markPath(to, advice string) {
	if u := v.units[to]; u != nil {
		v.markUnit(u)
		return
	}
	files := v.folders[to]
	if f := v.files[to]; f != nil {
		files = []*file{f}
	}
	for _, f := range files {
		was := v.items["file "+f.below].advice
		if v.mark(f, advice); was == "" && v.items["file "+f.below].advice != "" && importerFile.MatchString(path.Base(f.below)) {
			for _, p := range f.parts {
				v.follow([]*part{{shared: true, paths: p.paths}}, advice)
			}
		}
	}
}

// markAroundModule marks the variables that belong to no module, and Terragrunt's files above.
func (v *version) markAroundModule(u *unit) {
	for _, f := range v.sorted {
		inherited := path.Ext(f.below) == ".hcl" && !isHidden(f.below) && (path.Dir(f.below) == "." || strings.HasPrefix(u.folder, path.Dir(f.below)+"/"))
		if inherited || f.unit == nil && strings.Contains(path.Base(f.below), ".tfvars") {
			v.mark(f, adviseTerraform)
		}
	}
}

var (
	valueUse = regexp.MustCompile(`\.Values\.(\w+)`)
	topKey   = regexp.MustCompile(`(?m)^["']?([\w-]+)["']?:`)
)

// markAroundChart marks the library charts that it uses, the charts that it is a
// part of, and the values outside any chart that are written for it.
func (v *version) markAroundChart(u *unit, parts []*part) {
	var lenders []string
	for _, p := range parts {
		lenders = append(lenders, p.paths...)
	}
	for folder, other := range v.units {
		isPart := strings.HasPrefix(folder, path.Join(u.folder, "charts")+"/")
		if other.library && (isPart || slices.Contains(lenders, folder)) || other.is(chart) && strings.HasPrefix(u.folder, path.Join(folder, "charts")+"/") {
			v.markUnit(other)
		}
	}
	known, feeding := map[string]bool{"global": true}, map[string]bool{}
	for _, f := range u.files {
		text := f.text()
		for _, use := range valueUse.FindAllSubmatch(text, -1) {
			known[string(use[1])] = true
			feeding[string(use[1])] = feeding[string(use[1])] || f.isHot() || path.Ext(f.below) == ".tpl"
		}
		for _, key := range topKey.FindAllSubmatch(text, -1) {
			known[string(key[1])] = known[string(key[1])] || f.values
		}
	}
	for _, f := range v.sorted {
		if !f.values || f.unit.is(chart) || len(feeding) == 0 {
			continue
		}
		fits, feeds := 0, false
		keys := topKey.FindAllSubmatch(f.text(), -1)
		for _, key := range keys {
			if feeds = feeds || feeding[string(key[1])]; known[string(key[1])] {
				fits++
			}
		}
		if feeds && 2*fits >= len(keys) {
			v.mark(f, adviseValues)
		}
	}
}

// byMeaning returns a digest of values that comments and layout do not change.
func byMeaning(text []byte) (digest, bool) {
	hash := sha256.New()
	for doc, err := range nodespec.Split(text) {
		data, jsonErr := doc.MarshalJSON()
		if err != nil || jsonErr != nil {
			return digest{}, false
		}
		hash.Write(data)
	}
	return digest(hash.Sum(nil)), !bytes.Contains(text, []byte("{{")) && !bytes.HasPrefix(text, []byte("#cloud-config"))
}
