package reach

import (
	"bytes"
	"regexp"
)

var (
	helmfileKey = regexp.MustCompile(`(?m)^(releases|environments):`)
	release     = regexp.MustCompile(`(?m)^ {0,4}- name:|^\w+:`)
	// setting finds the use of an environment's value. With no name, it may be of all of them.
	setting = regexp.MustCompile(`\.(?:State)?Values\b(?:\.(\w+))?`)
)

func (v *version) readHelmfile(f *file, text []byte) {
	f.advice = adviseHelmfile
	for _, piece := range cut(text, release) {
		p := &part{hot: namesKarpenter(piece), paths: v.mentioned(f.below, piece), text: piece}
		if bytes.HasPrefix(piece, []byte("environments:")) {
			v.environments = append(v.environments, p.paths...)
			p.paths = nil
		}
		p.shared = !bytes.Contains(piece, []byte("chart:"))
		f.parts = append(f.parts, p)
	}
}

// markEnvironments takes those values of Helmfile's environments that a hot release reads for placeholders.
// The rest are mostly the tags of images, which change every day.
func (v *version) markEnvironments() {
	readsAll := false
	note := func(text []byte) {
		v.notePlaceholders(text)
		for _, use := range setting.FindAllSubmatch(text, -1) {
			v.placeholders[string(use[1])], readsAll = true, readsAll || use[1] == nil
		}
	}
	for _, f := range v.sorted {
		if f.advice != adviseHelmfile || !f.isHot() {
			continue
		}
		for _, p := range f.parts {
			if !p.hot {
				continue
			}
			note(p.text)
			for _, to := range p.paths {
				if values := v.files[to]; values != nil {
					note(values.text())
				}
			}
		}
	}
	for _, to := range v.environments {
		if f := v.files[to]; f != nil {
			if f.variables = true; readsAll {
				v.mark(f, adviseHelmfile)
			}
		}
	}
}
