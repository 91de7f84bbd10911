package main

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
)

// upgrade converts the pools and the node classes of all the files together.
func (s *session) upgrade(files []string) error {
	set, err := s.readSet(files, nil)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(set.Objects(), isKarpenterBeta) { // then it is a conversion like any other
		if err := s.needSome(set, files[0]); err != nil {
			return err
		}
		return s.convertEach(set, false, karpenter.APIVersion)
	}
	upgraded, err := s.karpenter.Upgrade(set)
	if err != nil {
		return ofSet(err)
	}
	taken := map[*nodespec.Object]bool{}
	for _, u := range upgraded {
		taken[u.From] = true
		printFindings(s.stderr, u.From.File, u.Warnings)
		var object any = u.NodePool
		if u.NodeClass != nil {
			object = u.NodeClass
		}
		document, err := json.Marshal(object)
		if err != nil {
			return err
		}
		if err := s.printDocument(document); err != nil {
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
	s.printSkipped("skipped", skipped)
	return nil
}

func isKarpenterBeta(o *nodespec.Object) bool {
	ours := strings.EqualFold(o.KubernetesKind, "NodePool") || strings.EqualFold(o.KubernetesKind, "EC2NodeClass")
	return ours && strings.HasPrefix(o.APIVersion, "karpenter.") && strings.HasSuffix(o.APIVersion, "/v1beta1")
}
