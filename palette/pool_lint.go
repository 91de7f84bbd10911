package palette

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/dialect"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/internal/lint"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

type warnings = lint.List

// LintAt returns what is accepted but surely not meant, in the part that all
// clouds share. The warnings stand below path.
func (p *MachinePool) LintAt(path *field.Path) []nodespec.Warning {
	p = rules.OrEmpty(p)
	var w warnings
	if valueOf(p.IsControlPlane) {
		p.lintControlPlane(&w, path)
	} else {
		p.lintWorker(&w, path)
	}
	p.lintSizes(&w, path)
	p.lintLabels(&w, path)
	lintYAML(&w, path.Child("overrideClusterAPIConfig"), p.OverrideClusterAPIConfig, "keyed by the kinds to patch")
	lintYAML(&w, path.Child("overrideHealthCheckConfiguration"), p.OverrideHealthCheckConfiguration, "with keys such as maxUnhealthy")
	if s := p.UpdateStrategy; s != nil && s.Type != UpdateStrategyTypeOverrideScaling && s.MaxSurge+s.MaxUnavailable != "" {
		w.Add(path.Child("updateStrategy"), code.NoEffect, "maxSurge and maxUnavailable count only when type is OverrideScaling")
	}
	return w
}

func (p *MachinePool) lintControlPlane(w *warnings, path *field.Path) {
	if size := valueOf(p.Size); size > 5 && size%2 == 1 {
		w.Add(path.Child("size"), code.LargeControlPlane, "%d nodes: Palette offers 1, 3 or 5, and each one more slows etcd", size)
	}
	if p.OverrideKubeadmConfiguration != "" {
		w.Add(path.Child("overrideKubeadmConfiguration"), code.NoEffect, "only worker pools take this")
	}
	if p.SkipK8sUpgrade == SkipK8sUpgradeEnabled {
		w.Add(path.Child("skipK8sUpgrade"), code.NoEffect, "only worker pools can sit out an upgrade")
	}
	if i := slices.IndexFunc(p.Taints, isControlPlaneTaint); i >= 0 && valueOf(p.UseControlPlaneAsWorker) {
		w.Add(path.Child("taints").Index(i), code.Contradiction, "this puts back the taint that useControlPlaneAsWorker lifts")
	}
}

func (p *MachinePool) lintWorker(w *warnings, path *field.Path) {
	if valueOf(p.UseControlPlaneAsWorker) {
		w.Add(path.Child("useControlPlaneAsWorker"), code.NoEffect, "only a pool with isControlPlane has the taint that this lifts")
	}
	lintYAML(w, path.Child("overrideKubeadmConfiguration"), p.OverrideKubeadmConfiguration, "with keys such as kubeletExtraArgs")
}

func lintYAML(w *warnings, path *field.Path, text, form string) {
	if text == "" {
		return
	}
	if doc, fault := dialect.Only([]byte(text)); fault != nil || !doc.Root.Is(document.Object) {
		w.Add(path, code.NotYAML, "Palette takes one YAML object here, %s", form)
	}
}

func (p *MachinePool) lintSizes(w *warnings, path *field.Path) {
	switch size, low, high := valueOf(p.Size), valueOf(p.MinSize), valueOf(p.MaxSize); {
	case high == 0 && low > 0:
		w.Add(path.Child("minSize"), code.NoEffect, "without a maxSize there is no autoscaling")
	case high > 0 && low <= high && size > 0 && (size < low || size > high):
		w.Add(path.Child("size"), code.OutsideLimits, "%d is outside the autoscaler's range of %d to %d", size, low, high)
	}
}

func (p *MachinePool) lintLabels(w *warnings, path *field.Path) {
	for i, word := range p.Labels {
		switch at := path.Child("labels").Index(i); {
		case strings.ContainsAny(word, "=:"):
			w.Add(at, code.NoEffect, "%s is a free word and no Kubernetes label; put it in additionalLabels", suggest.Quote(word))
		case (word == "control-plane" || word == "master") && !valueOf(p.IsControlPlane):
			w.Add(at, code.Contradiction, "%s does not make a control plane; isControlPlane does", suggest.Quote(word))
		}
	}
	if arch, ok := p.AdditionalLabels[archLabel]; ok && arch != string(p.archType()) {
		w.Add(path.Child("additionalLabels").Key(archLabel), code.Contradiction,
			"%s: the nodes are %s; set machinePoolProperties.archType instead", suggest.Quote(arch), suggest.Quote(string(p.archType())))
	}
}
