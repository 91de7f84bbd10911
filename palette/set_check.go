package palette

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// cluster is the pools of a set that are taken for those of one cluster: the pools
// of one resource, of one file, or of a folder's files that hold one pool each.
type cluster struct{ resource, file, folder string }

// checkTogether runs ValidatePools over each cluster of a set.
func checkTogether(pass *nodespec.Pass) {
	pools := slices.DeleteFunc(pass.Set.Objects(), func(o *nodespec.Object) bool { return o.Kind == nil || o.Kind.Name != kindName })
	inFile := map[string]int{}
	for _, o := range pools {
		inFile[o.File]++
	}
	clusters := map[cluster][]*nodespec.Object{}
	for _, o := range pools {
		c := cluster{resource: o.Group, file: o.File}
		if o.Group == "" && inFile[o.File] == 1 {
			c = cluster{folder: path.Dir(o.File)}
		}
		clusters[c] = append(clusters[c], o)
	}
	for c, members := range clusters {
		if len(members) > 1 || c.resource != "" {
			c.check(pass, members)
		}
	}
}

func (c cluster) check(pass *nodespec.Pass, members []*nodespec.Object) {
	var pools []OpenStackMachinePool
	for _, o := range members {
		pool := nodespec.ValueOf[OpenStackMachinePool](o)
		if pool == nil || !o.Knows("name") || !o.Knows("size") || !o.Knows("maxSize") || !o.Knows("isControlPlane") || !o.Knows("useControlPlaneAsWorker") {
			return
		}
		pools = append(pools, *pool)
	}
	// Files may hold just some pools of a cluster. Only a resource holds all.
	whole := c.resource != ""
	hasControlPlane := slices.ContainsFunc(pools, func(p OpenStackMachinePool) bool { return valueOf(p.IsControlPlane) })
	list := field.NewPath("pools")
	for _, err := range ValidatePools(pools, list) {
		finding := nodespec.NewFindings(field.ErrorList{err})[0]
		item, below, _ := strings.Cut(finding.Path, ".")
		position, _ := strconv.Atoi(strings.Trim(strings.TrimPrefix(item, list.String()), "[]")) // 0 for the list itself
		o, repeated := members[position], err.Type == field.ErrorTypeDuplicate
		switch finding.Path = below; {
		case whole:
		case repeated && c.folder != "", !repeated && !hasControlPlane:
			continue // the set warns of a repeated name
		case c.folder != "" || below == "":
			finding.Code = code.Contradiction
			finding.Message += "; this holds if the pools beside this one are those of its cluster"
		}
		pass.Report(o, finding)
	}
}
