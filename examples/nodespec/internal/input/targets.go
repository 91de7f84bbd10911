package input

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/examples/nodespec/internal/reach"
	"github.com/nodespec/nodespec/examples/nodespec/internal/render"
	"github.com/nodespec/nodespec/examples/nodespec/internal/tree"
)

// traits is what the text of a target's files says that its build can hold.
type traits uint8

const (
	hasOurs traits = 1 << iota
	hasWorkloads
	hasDeployers // objects of Flux or Argo
	hasHints     // Karpenter's name, or a kind without its group
	isTold       // only in version.traits: the file has been looked at
)

// workloadKind finds the workloads, and what else decides where their pods go.
var workloadKind = regexp.MustCompile(`kind\W{1,4}(Pod|\w+Set|Deployment|Rollout|(Cron)?Job|PodDisruptionBudget|HorizontalPodAutoscaler|ScaledObject|PersistentVolume|StorageClass|RuntimeClass|LimitRange)`)

func (v *version) traitsOf(t *render.Target) traits {
	var all traits
	for _, file := range t.Files() {
		all |= v.traitsOfFile(file)
	}
	return all
}

func (v *version) traitsOfFile(file string) traits {
	if v.traits[file] == 0 {
		text, err := tree.Read(file)
		has := map[traits]bool{
			isTold: true, hasOurs: v.names.Ours(text) || errors.Is(err, tree.ErrLarge), hasWorkloads: workloadKind.Match(text),
			hasDeployers: reach.IsDeployer(text), hasHints: reach.Hints(text),
		}
		for trait := range has {
			if has[trait] {
				v.traits[file] |= trait
			}
		}
	}
	return v.traits[file]
}

func isTried(t *render.Target) bool { return t.Data != nil || t.Err != nil }

// build builds the targets that are wanted, and have not been tried.
func (v *version) build(wanted func(*render.Target) bool) {
	targets := slices.DeleteFunc(slices.Clone(v.targets), func(t *render.Target) bool { return isTried(t) || !wanted(t) })
	for i, t := range targets {
		v.out.Progress("building kustomization", i+1, len(targets))
		t.Build(func(name string) bool { return v.Excludes(name, t.Place) }, func(patch []byte) bool { return v.names.Ours(patch) })
		if t.Err == nil {
			v.rendered[t.Name], v.built[t.Name] = t.Data, t
		}
	}
}

// report says what was left out of the builds. It returns an error for each target
// with our kinds that is at fault, and that counts.
func (v *version) report(counts func(*render.Target) bool) error {
	var errs []error
	for _, t := range v.targets {
		ours := v.traitsOf(t)&hasOurs != 0 || v.NeedsWorkloads && v.traitsOf(t)&hasWorkloads != 0
		// It may well build where the network and the programs are at hand, or over its base.
		excused := t.Omitted() != nil || t.IsComponent() || errors.Is(t.Err, render.ErrRemote)
		switch {
		case !isTried(t) && !t.Parses():
			v.note(t.Name, "skipped: it does not parse")
		case !isTried(t) && !v.missesOurs(t):
			v.unbuilt = append(v.unbuilt, nodespec.Skipped{File: t.Name, Line: 1, Cause: output.SkipKustomization})
		case t.Err != nil && ours && !excused && counts(t):
			errs = append(errs, output.Blame(t.Name, t.Err))
		case t.Err != nil:
			v.note(t.Name, "skipped: it "+t.Err.Error())
		case t.Omitted() != nil:
			v.note(t.Name, "left out, since nothing is fetched or run: "+output.SomeOf(t.Omitted()))
		}
	}
	return errors.Join(errs...)
}

// missesOurs reports whether the target may do more to our kinds than a build here shows.
func (v *version) missesOurs(t *render.Target) bool {
	if t.Omitted() == nil && !t.IsComponent() {
		return false
	}
	inChart := func(file tree.File) bool {
		return slices.ContainsFunc(t.Charts(), func(chart string) bool {
			return strings.HasPrefix(file.Path, chart) && v.traitsOfFile(file.Path)&hasOurs != 0
		})
	}
	return v.traitsOf(t)&(hasOurs|hasHints) != 0 || t.Charts() != nil && slices.ContainsFunc(v.files, inChart)
}
