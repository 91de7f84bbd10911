package ocean

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rules"
)

// checker is a struct with rules across its own fields.
type checker interface {
	check(path *field.Path) field.ErrorList
}

// validate applies the tags of a model or a part, and the checks of every struct in it.
func validate[T any](root *T, path *field.Path) field.ErrorList {
	errs := rules.Tags(root, path)
	walk(root, path, func(p part) bool {
		if c, ok := p.pointer().(checker); ok {
			errs = append(errs, c.check(p.path())...)
		}
		return !rules.Full(errs)
	})
	return errs
}

// validateUpdate ratchets. fixed, if not nil, checks the inputs that cannot change.
func validateUpdate[T any](model, old *T, fixed func(model, old *T) field.ErrorList) field.ErrorList {
	errs := validate(model, nil)
	if old == nil {
		return errs
	}
	errs = rules.Ratchet(errs, model, old, func() field.ErrorList { return validate(old, nil) })
	if fixed != nil {
		errs = append(errs, fixed(rules.OrEmpty(model), old)...)
	}
	return errs
}

func unchanged(name, value, was string) field.ErrorList {
	if value != was {
		return field.ErrorList{rules.Immutable(field.NewPath(name), value, was)}
	}
	return nil
}

// unchangedOnceSet is for an input that Spot fills in, or that is required: an
// empty side says nothing about the value that Spot holds.
func unchangedOnceSet(name, value, was string) field.ErrorList {
	if value == "" || was == "" {
		return nil
	}
	return unchanged(name, value, was)
}

// Validate returns all that the provider or Spot would refuse, or never carry out.
func (c *AWSCluster) Validate() field.ErrorList { return validate(c, nil) }

// ValidateAt is Validate for a cluster inside an object of yours. The errors stand below path.
func (c *AWSCluster) ValidateAt(path *field.Path) field.ErrorList { return validate(c, path) }

// ValidateUpdate returns the faults that old does not have too.
func (c *AWSCluster) ValidateUpdate(old *AWSCluster) field.ErrorList {
	return validateUpdate(c, old, nil)
}

func (c *AWSCluster) check(path *field.Path) field.ErrorList {
	errs := c.Capacity.check(path)
	if seconds := valueOr(c.HealthCheckUnhealthyDurationBeforeReplacement, 0); seconds > 60 && seconds%60 != 0 {
		errs = append(errs, field.Invalid(path.Child("healthCheckUnhealthyDurationBeforeReplacement"), seconds, "must be a multiple of 60").WithOrigin("whole-minutes"))
	}
	return errs
}

// Validate returns all that the provider or Spot would refuse, or never carry out.
func (c *ECSCluster) Validate() field.ErrorList { return validate(c, nil) }

// ValidateAt is Validate for a cluster inside an object of yours. The errors stand below path.
func (c *ECSCluster) ValidateAt(path *field.Path) field.ErrorList { return validate(c, path) }

// ValidateUpdate returns the faults that old does not have too.
func (c *ECSCluster) ValidateUpdate(old *ECSCluster) field.ErrorList {
	return validateUpdate(c, old, nil)
}

func (c *ECSCluster) check(path *field.Path) field.ErrorList {
	return append(c.Capacity.check(path), checkOnlyRolls(c.ScheduledTasks, path)...)
}

// Validate returns all that the provider or Spot would refuse, or never carry out.
func (c *GKECluster) Validate() field.ErrorList { return validate(c, nil) }

// ValidateAt is Validate for a cluster inside an object of yours. The errors stand below path.
func (c *GKECluster) ValidateAt(path *field.Path) field.ErrorList { return validate(c, path) }

// ValidateUpdate returns the faults that old does not have too, and refuses
// another clusterName or location.
func (c *GKECluster) ValidateUpdate(old *GKECluster) field.ErrorList {
	return validateUpdate(c, old, (*GKECluster).checkUnchanged)
}

func (c *GKECluster) check(path *field.Path) field.ErrorList {
	return append(c.Capacity.check(path), checkOnlyRolls(c.ScheduledTasks, path)...)
}

func (c *GKECluster) checkUnchanged(old *GKECluster) field.ErrorList {
	return append(unchangedOnceSet("clusterName", c.ClusterName, old.ClusterName), unchangedOnceSet("location", c.Location, old.Location)...)
}

func (n *NamedPorts) check(path *field.Path) (errs field.ErrorList) {
	for i, text := range n.Ports {
		if port, err := strconv.Atoi(text); err != nil || port < 1 || port > 65535 {
			errs = append(errs, field.Invalid(path.Child("ports").Index(i), text, "must be a number from 1 to 65535").WithOrigin("port"))
		}
	}
	return errs
}

// Validate returns all that the provider or Spot would refuse, or never carry
// out. The rules that need the cluster are in [AWSCluster.ValidateWith].
func (s *AWSLaunchSpec) Validate() field.ErrorList { return validate(s, nil) }

// ValidateAt is Validate for a launch spec inside an object of yours. The errors stand below path.
func (s *AWSLaunchSpec) ValidateAt(path *field.Path) field.ErrorList { return validate(s, path) }

// ValidateUpdate returns the faults that old does not have too, and refuses another oceanId.
func (s *AWSLaunchSpec) ValidateUpdate(old *AWSLaunchSpec) field.ErrorList {
	return validateUpdate(s, old, (*AWSLaunchSpec).checkUnchanged)
}

func (s *AWSLaunchSpec) check(path *field.Path) (errs field.ErrorList) {
	for i, down := range s.AutoscaleDowns {
		if share := valueOr(down.MaxScaleDownPercentage, 0); share > 0 && share < 0.1 {
			errs = append(errs, field.Invalid(path.Child("autoscaleDowns").Index(i).Child("maxScaleDownPercentage"), share, "must be from 0.1 to 100").WithOrigin("min"))
		}
	}
	return errs
}

func (s *AWSLaunchSpec) checkUnchanged(old *AWSLaunchSpec) field.ErrorList {
	return unchangedOnceSet("oceanId", s.OceanID, old.OceanID)
}

// Validate returns all that the provider or Spot would refuse, or never carry
// out. The rules that need the cluster are in [ECSCluster.ValidateWith].
func (s *ECSLaunchSpec) Validate() field.ErrorList { return validate(s, nil) }

// ValidateAt is Validate for a launch spec inside an object of yours. The errors stand below path.
func (s *ECSLaunchSpec) ValidateAt(path *field.Path) field.ErrorList { return validate(s, path) }

// ValidateUpdate returns the faults that old does not have too.
func (s *ECSLaunchSpec) ValidateUpdate(old *ECSLaunchSpec) field.ErrorList {
	return validateUpdate(s, old, nil)
}

// Validate returns all that the provider or Spot would refuse, or never carry
// out. The rules that need the cluster are in [GKECluster.ValidateWith].
func (s *GKELaunchSpec) Validate() field.ErrorList { return validate(s, nil) }

// ValidateAt is Validate for a launch spec inside an object of yours. The errors stand below path.
func (s *GKELaunchSpec) ValidateAt(path *field.Path) field.ErrorList { return validate(s, path) }

// ValidateUpdate returns the faults that old does not have too, and refuses
// another nodePoolName or serviceAccount.
func (s *GKELaunchSpec) ValidateUpdate(old *GKELaunchSpec) field.ErrorList {
	return validateUpdate(s, old, (*GKELaunchSpec).checkUnchanged)
}

func (s *GKELaunchSpec) checkUnchanged(old *GKELaunchSpec) field.ErrorList {
	return append(unchanged("nodePoolName", s.NodePoolName, old.NodePoolName), unchangedOnceSet("serviceAccount", s.ServiceAccount, old.ServiceAccount)...)
}
