package karpenter

import (
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// +kubebuilder:object:generate=false

// Release is a minor release of Karpenter, from 1.8 to 1.15. The zero value is
// the newest, which the verbs of NodePool and EC2NodeClass follow. Get another
// from [ParseRelease].
type Release struct {
	age int // how many releases came after it
}

var releaseName = pattern(`^v?1\.([1-9][0-9]*)(\.[0-9]+)?$`)

// ParseRelease reads a release such as 1.14. It may have a "v" before it and a
// patch number after it.
func ParseRelease(text string) (Release, error) {
	if match := releaseName().FindStringSubmatch(text); match != nil {
		if minor, err := strconv.Atoi(match[1]); err == nil && oldestMinor <= minor && minor <= newestMinor {
			return releaseOf(minor), nil
		}
	}
	return Release{}, fmt.Errorf("%s: must be a release of Karpenter from %v to %v, as in 1.14 or v1.14.1",
		suggest.Quote(text), releaseOf(oldestMinor), releaseOf(newestMinor))
}

func releaseOf(minor int) Release { return Release{newestMinor - minor} }

func (r Release) minor() int { return newestMinor - r.age }

// String returns the release, as in "1.15".
func (r Release) String() string { return "1." + strconv.Itoa(r.minor()) }

// Equal reports whether two releases are the same, as == does.
func (r Release) Equal(other Release) bool { return r == other }

// MarshalText returns what String does.
func (r Release) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [ParseRelease] does, so that a Release can be a flag or a setting.
func (r *Release) UnmarshalText(text []byte) error {
	parsed, err := ParseRelease(string(text))
	if err == nil {
		*r = parsed
	}
	return err
}

// CapsNodes reports whether limits.nodes is a firm cap on a pool without replicas, as it is from 1.11.
func (r Release) CapsNodes() bool { return r.minor() >= 11 }

// ValidateNodePool is [NodePool.ValidateUpdate] under this release. With a nil
// old it is Validate. An error for what came later names the release that first takes it.
func (r Release) ValidateNodePool(pool, old *NodePool) field.ErrorList {
	pool = rules.OrEmpty(pool)
	if old == nil {
		return r.poolFaults(pool)
	}
	return pool.validateUpdate(old, r)
}

// ValidateEC2NodeClass is [Release.ValidateNodePool] for a class.
func (r Release) ValidateEC2NodeClass(class, old *EC2NodeClass) field.ErrorList {
	class = rules.OrEmpty(class)
	if old == nil {
		return r.classFaults(class)
	}
	return class.validateUpdate(old, r)
}

// lintPool adds the warnings that hold only under this release.
func (r Release) lintPool(pool *NodePool) []nodespec.Warning {
	w := warnings(pool.Lint())
	if spec := rules.OrEmpty(pool).Spec; !r.CapsNodes() && spec.Replicas == nil && spec.Limits["nodes"] != "" {
		w.Add(poolPaths.limits.Key("nodes"), code.NoEffect, "without replicas this is a firm cap only from Karpenter 1.11, not in %v; add a limit on cpu", r)
	}
	return w
}

// lintClass leaves out the warnings about what is an error under this release.
func (r Release) lintClass(class *EC2NodeClass) []nodespec.Warning {
	return slices.DeleteFunc(class.Lint(), func(w nodespec.Warning) bool {
		return r.minor() < kubeletLeftSchema && (w.Code == code.KubeletExpression || w.Code == code.UnknownKubeletField)
	})
}

func (r Release) poolFaults(pool *NodePool) field.ErrorList {
	return faultsUnder(r, poolDifferences, &pool.Spec, pool.Validate())
}

func (r Release) classFaults(class *EC2NodeClass) field.ErrorList {
	return faultsUnder(r, classDifferences, &class.Spec, class.Validate())
}

// faultsUnder turns a spec's errors under the newest release into those under r.
func faultsUnder[S any](r Release, differences []difference[S], spec *S, errs field.ErrorList) field.ErrorList {
	// What r does not refuse goes first, since it may have filled the list.
	errs = slices.DeleteFunc(errs, func(err *field.Error) bool {
		return slices.ContainsFunc(differences, func(d difference[S]) bool { return d.since > r.minor() && d.takes == nil && d.rule == err.Origin })
	})
	for _, d := range differences {
		if d.since <= r.minor() || d.takes == nil {
			continue
		}
		start := len(errs)
		d.takes(spec, func(err *field.Error) {
			if rules.Full(errs) {
				return
			}
			err.Detail += fmt.Sprintf(" needs Karpenter %v or later, not %v", releaseOf(d.since), r)
			errs = append(errs, rules.HideStraySecret(err).WithOrigin(d.rule))
		})
		rules.SortByPath(errs[start:])
	}
	if len(errs) == 0 {
		return nil
	}
	return errs
}
