package karpenter

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/quantity"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Lint returns what is accepted but cannot work, or is surely not meant.
func (c *EC2NodeClass) Lint() []nodespec.Warning {
	return rules.OrEmpty(c).Spec.LintAt(specPath)
}

// LintAt is [EC2NodeClass.Lint] for a spec alone. The warnings stand below path.
func (s *EC2NodeClassSpec) LintAt(path *field.Path) []nodespec.Warning {
	s = rules.OrEmpty(s)
	var w warnings
	s.lintTerms(&w, path)
	lintARN(&w, s.Role, path, "role")
	lintARN(&w, s.InstanceProfile, path, "instanceProfile")
	s.lintUserData(&w, path)
	s.Kubelet.lint(&w, s.Family(), path)
	s.lintDisks(&w, path)
	return w
}

func lintARN(w *warnings, value string, spec *field.Path, name string) {
	if strings.HasPrefix(value, "arn:") {
		w.Add(spec.Child(name), code.ARNForName, "%s is an ARN, but Karpenter takes a name, so no node can start; write %s",
			suggest.Quote(value), suggest.Quote(value[strings.LastIndexAny(value, "/:")+1:]))
	}
}

// tomlStart is how a line of TOML begins: with a table's name, or with a key.
var tomlStart = pattern(`^(\[|[\w."' -]+=)`)

// lintUserData looks only at how the text starts, and shows none of it.
func (s *EC2NodeClassSpec) lintUserData(w *warnings, spec *field.Path) {
	if s.UserData == nil {
		return
	}
	text := strings.TrimSpace(*s.UserData)
	first := firstStatement(text)
	switch family := s.Family(); {
	case family == AMIFamilyBottlerocket:
		isScript := strings.HasPrefix(text, "#!") && !strings.HasPrefix(first, "[settings")
		if isScript || first != "" && !tomlStart().MatchString(first) {
			w.Add(spec.Child("userData"), code.UserDataFormat,
				"Bottlerocket runs no script and reads only TOML, so no node can start; write settings such as [settings.kubernetes]")
		}
	case family != AMIFamilyCustom && strings.HasPrefix(first, "[settings"):
		w.Add(spec.Child("userData"), code.UserDataFormat,
			"this is Bottlerocket's TOML, which the family %s does not read; write a script, or use Bottlerocket", suggest.Quote(string(family)))
	}
}

// firstStatement returns the first line that is neither blank nor a comment.
func firstStatement(text string) string {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}

func (k *KubeletConfiguration) lint(w *warnings, family AMIFamily, spec *field.Path) {
	if k == nil {
		return
	}
	const expression = "%s is no %s, so Karpenter takes it for a CEL expression, which is not checked here; " +
		"no node starts unless the feature gate NodeClassCEL is on, and it is off by default"
	if k.MaxPods != nil && k.MaxPods.Type == intstr.String {
		w.Add(spec.Child("kubelet", "maxPods"), code.KubeletExpression, expression, suggest.Quote(k.MaxPods.StrVal), "number but a string")
	}
	for _, reserved := range k.reserved() {
		for _, resource := range slices.Sorted(maps.Keys(reserved.entries)) {
			amount := reserved.entries[resource]
			if _, err := quantity.Parse(amount); err != nil && slices.Contains(reservedResources, resource) { // another key has an error
				w.Add(reserved.at(spec, resource), code.KubeletExpression, expression, suggest.Quote(amount), "quantity such as 200m or 1Gi")
			}
		}
	}
	if !family.takesAnyKubeletField() {
		return // there any other field is an error
	}
	for _, name := range k.otherNames() {
		kubeletShapes().visit(name, k.Other[name], spec.Child("kubelet"), func(m member) {
			if m.shape == nil && !w.Full() {
				w.Add(m.path, code.UnknownKubeletField, "the kubelet of Kubernetes 1.36 has no field %s here, and no node starts unless Karpenter knows it%s",
					suggest.Quote(m.name), k.didYouMean(m.name, m.siblings))
			}
		})
	}
}
