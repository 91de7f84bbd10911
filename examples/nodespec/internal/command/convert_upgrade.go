package command

import (
	"encoding/json"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter"
)

// runUpgrade converts the pools and the node classes of all the files together.
func runUpgrade(s *cli.Session, files []string) error {
	set, err := s.Input.ReadSet(files, nil)
	if err != nil {
		return err
	}
	if !karpenter.NeedsUpgrade(set) { // then it is a conversion like any other
		if err := s.Input.NeedSome(set, files[0]); err != nil {
			return err
		}
		return convertEach(s, set, false, karpenter.APIVersion)
	}
	upgraded, err := s.Input.Karpenter.Upgrade(set)
	if err != nil {
		return output.OfSet(err)
	}
	taken := map[*nodespec.Object]bool{}
	for _, u := range upgraded {
		taken[u.From] = true
		output.Findings(s.Stderr, u.From.File, u.Warnings)
		var object any = u.NodePool
		if u.NodeClass != nil {
			object = u.NodeClass
		}
		document, err := json.Marshal(object)
		if err != nil {
			return err
		}
		if err := s.Document(document); err != nil {
			return err
		}
	}
	var skipped []nodespec.Skipped
	for _, o := range set.Objects() {
		if !taken[o] {
			skipped = append(skipped, nodespec.Skipped{File: o.File, Line: o.Line, Cause: nodespec.SkipOtherKind, Type: o.KubernetesKind})
		}
	}
	for _, skip := range set.Skipped() {
		if skip.Cause != nodespec.SkipOtherKind { // those are among the objects
			skipped = append(skipped, skip)
		}
	}
	s.Skipped("skipped", skipped)
	return nil
}
