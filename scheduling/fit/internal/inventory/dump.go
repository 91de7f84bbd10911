package inventory

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/document"
	"github.com/nodespec/nodespec/scheduling/fit/internal/dump"
)

// isDumped reports whether a document tells what runs, and not what someone means to apply.
// A dump may be in several files, and may have been joined with a workload's own.
func (v *Inventory) isDumped(o *nodespec.Object, doc document.Document) bool {
	switch metadata := doc.Root.Member("metadata"); {
	case v.HasDump && dump.IsLivePod(doc):
		return true
	case !v.dumpFiles[o.File]:
		return false
	case o.KubernetesKind == "Pod":
		return doc.Root.Member("spec").MemberText("nodeName") != ""
	case IsWorkload(o): // its pods speak for it
		return metadata.MemberText("uid") != "" || metadata.MemberText("resourceVersion") != "" || len(doc.Root.Member("status").Members()) > 0
	}
	return dump.Reads(o.APIVersion, o.KubernetesKind)
}

func (v *Inventory) addDumped(o *nodespec.Object, doc document.Document) error {
	object, err := dump.Decode(doc)
	if object != nil {
		if err := v.dumped.Add(object); err != nil {
			return faultAt(o, "", "%v", err)
		}
	}
	return blame(o, err)
}

// oneDump refuses two dumps that each have a pool of one name, since they are of two clusters or two moments.
func (v *Inventory) oneDump() error {
	first := map[string]*nodespec.Object{}
	for _, o := range v.set.Objects() {
		if !v.dumpFiles[o.File] || o.KubernetesKind != "NodePool" {
			continue
		}
		if v.dumped.HasPool(o.Name) {
			return faultAt(o, "", "this is a dump of a cluster, and another was given; leave one out")
		}
		if other := first[o.Name]; other != nil && other.File != o.File {
			return faultAt(o, "", "this is a dump of a cluster, and so is %s; give one", other.File)
		}
		first[o.Name] = o
	}
	return nil
}
