package fit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// diffWorkloads warns of each workload that fitted on the old set's pools and does not on the new one's.
func diffWorkloads(pass *nodespec.DiffPass, catalog func() *Catalog) {
	old, updated, found := pass.Old, pass.New, pass.Differences
	isWorkload := func(o *nodespec.Object) bool { return workloadReader(o) != nil }
	differs := func(d *nodespec.Difference) bool { return len(d.Changes) > 0 || d.New == nil || d.New.Kind == nil }
	if !slices.ContainsFunc(found, differs) || !slices.ContainsFunc(old.Objects(), isWorkload) || !slices.ContainsFunc(updated.Objects(), isWorkload) {
		return
	}
	before, oldErr := readSet(old)
	if len(before.pools) == 0 {
		return // nothing fitted
	}
	config := Config{Catalog: catalog()}
	earlier := namesakes{}
	for _, r := range before.answersUnless(oldErr, config) {
		for _, id := range identitiesOf(r.Object) {
			earlier[id] = append(earlier[id], &r)
		}
	}
	after, err := readSet(updated)
	now, said := after.answersUnless(err, config), map[string]bool{}

	places := map[*nodespec.Object]int{}
	for i, d := range found {
		places[d.New] = i
	}
	for _, is := range now {
		was, paired := earlier.counterpart(is)
		warnings := changeOfFit(was, is)
		if !paired || warnings == nil || said[warnings[0].Message] {
			continue
		}
		said[warnings[0].Message] = warnings[0].Code == code.NotCompared // one fault of the pools is that of many workloads
		if i, compared := places[is.Object]; compared {
			found[i].Warnings = append(found[i].Warnings, warnings...)
		}
	}
}

// answersUnless gives each workload the error of the set, if there is one.
func (c *contents) answersUnless(err error, config Config) []placement {
	if err == nil {
		return c.answers(config, true)
	}
	var results []placement
	for _, w := range c.workloads {
		results = append(results, placement{Result: Result{Object: w.object, Err: err}})
	}
	return results
}

// identity is a workload's name, and an end of its file's.
type identity struct{ kind, namespace, name, fileEnd string }

// identitiesOf returns one for each end that starts at a slash, the longest first, and one for no end.
func identitiesOf(o *nodespec.Object) (all []identity) {
	for i := range len(o.File) + 1 {
		if i == len(o.File) || o.File[i] == '/' {
			all = append(all, identity{o.KubernetesKind, o.Namespace, o.Name, o.File[i:]})
		}
	}
	return all
}

// namesakes finds the old versions of a workload without a pass over those of every cluster.
type namesakes map[identity][]*placement

// counterpart returns, of the old workloads with one name, the one whose file's name
// ends most like the new one's, and then whose cluster's does.
func (n namesakes) counterpart(is placement) (best placement, found bool) {
	for _, id := range identitiesOf(is.Object) {
		if best, found = mostAlike(n[id], is); found {
			break
		}
	}
	return best, found
}

func mostAlike(candidates []*placement, is placement) (best placement, found bool) {
	longest := []int{-1}
	for _, was := range candidates {
		if was.cluster != "" && is.cluster != "" && path.Base(was.cluster) != path.Base(is.cluster) {
			continue
		}
		if n := []int{sharedEnd(was.Object.File, is.Object.File), sharedEnd(was.cluster, is.cluster)}; slices.Compare(n, longest) > 0 {
			best, longest, found = *was, n, true
		}
	}
	return best, found
}

func sharedEnd(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

func changeOfFit(was, is placement) nodespec.Findings {
	fitted := was.Err == nil && was.Answer.Pods > 0 && was.Answer.Pending == 0
	switch {
	case is.Err != nil && fitted || was.Err != nil && (is.Err != nil || is.Answer.Pending > 0):
		why, _, _ := strings.Cut(cmp.Or(is.Err, was.Err).Error(), "\n")
		return nodespec.Findings{{Code: code.NotCompared, Message: "whether it still fits cannot be told, nor of any other workload that this touches: " + why}}
	case !fitted || is.Answer.Pending == 0:
		return nil
	}
	summary := fmt.Sprintf("it fitted before; now %d of its %d pods would stay pending", is.Answer.Pending, is.Answer.Pods)
	if is.Answer.Pods == 1 {
		summary = "it fitted before; now its pod would stay pending"
	}
	if is.cluster != "" {
		summary = "on the pools of " + is.cluster + ", " + summary
	}
	var reasons []string
	for _, r := range is.Answer.Reasons {
		reasons = append(reasons, fmt.Sprintf(". Pool %q: %s", r.Pool, r.Message))
	}
	const most = 5
	if len(reasons) > most {
		reasons = append(reasons[:most], fmt.Sprintf(". The fit command gives the reasons of %d more pools", len(reasons)-most))
	}
	findings := nodespec.Findings{{Code: code.NoLongerFits, Message: summary + strings.Join(reasons, "")}}
	for _, w := range is.Answer.Warnings {
		findings = append(findings, nodespec.Finding{Path: w.Path, Code: w.Code, Message: w.Message})
	}
	return findings
}
