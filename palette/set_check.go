package palette

import (
	"fmt"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
)

// company is where pools of one cloud stand that are judged together: in one
// resource, in one file, or in a folder's files that hold one pool each.
type company struct{ resource, file, folder string }

// checkTogether holds the pools of a kind to the rules of ValidatePools.
func checkTogether[T any, P Pool[T]](pass *nodespec.Pass, kind string) {
	pools := slices.DeleteFunc(pass.Set.Objects(), func(o *nodespec.Object) bool { return o.Kind == nil || o.Kind.Name != kind })
	inFile := map[string]int{}
	for _, o := range pools {
		inFile[o.File]++
	}
	companies := map[company][]*nodespec.Object{}
	for _, o := range pools {
		c := company{resource: o.Group, file: o.File}
		if o.Group == "" && inFile[o.File] == 1 {
			c = company{folder: path.Dir(o.File)}
		}
		companies[c] = append(companies[c], o)
	}
	for c, members := range companies {
		values := make([]P, len(members))
		for i, o := range members {
			values[i] = nodespec.ValueOf[T](o)
		}
		if (len(members) > 1 || c.resource != "") && !slices.Contains(values, nil) {
			hasControlPlane := slices.ContainsFunc(values, func(p P) bool { return valueOf(p.shared().IsControlPlane) })
			c.report(pass, members, faultsTogether[T](values), hasControlPlane)
		}
	}
}

// report weighs each fault by how sure it is that the members are one whole cluster. Only those of a resource are.
func (c company) report(pass *nodespec.Pass, members []*nodespec.Object, faults []fault, hasControlPlane bool) {
	for _, f := range faults {
		finding := nodespec.NewFindings(field.ErrorList{f.err})[0]
		finding.Path = f.field
		switch repeated := f.err.Type == field.ErrorTypeDuplicate; {
		case c.resource != "":
		case repeated && c.folder != "", !repeated && !hasControlPlane:
			continue // the set warns of a repeated name
		case c.folder != "" || f.pool == allPools:
			finding.Code = code.Contradiction
			finding.Message += "; this holds if the pools beside this one are those of its cluster"
		}
		read := members
		if f.other != allPools {
			read = members[f.other : f.other+1]
		}
		var places []nodespec.Place
		for _, o := range read {
			places = append(places, o.At(f.reads...)...)
		}
		pass.Report(members[max(f.pool, 0)], finding, places...)
	}
}

// checkEKSCount holds a rule of the Terraform provider, which the API does not have.
func checkEKSCount(pass *nodespec.Pass) {
	for o, pool := range nodespec.Values[EKSMachinePool](pass.Set) {
		if size, floor := valueOf(pool.Size), valueOf(pool.MinSize); o.Address != "" && floor > 0 && valueOf(pool.MaxSize) > 0 && size != floor {
			message := fmt.Sprintf("%d: must equal min, which is %d, while min and max are above 0", size, floor)
			pass.Report(o, nodespec.Finding{Path: "size", Message: message}, o.At("minSize", "maxSize")...)
		}
	}
}
