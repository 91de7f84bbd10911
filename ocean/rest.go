package ocean

import "github.com/nodespec/nodespec"

// MarshalREST returns the body that creates the cluster through Spot's API. User
// data goes in base64, and "not set" numbers are left out. The warnings name
// the inputs that a body cannot carry, such as updatePolicy. It does not validate.
func (c *AWSCluster) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return awsClusterREST.Marshal(c.withAutoConfig(false))
}

// withAutoConfig says whether automatic headroom replaces the manual one, if the cluster has
// that and does not say. Left out, the switch is off to the provider and on to Spot.
func (c *AWSCluster) withAutoConfig(on bool) *AWSCluster {
	if c == nil || c.Autoscaler == nil || c.Autoscaler.AutoscaleHeadroom == nil || c.Autoscaler.AutoscaleIsAutoConfig != nil {
		return c
	}
	c = c.DeepCopy()
	c.Autoscaler.AutoscaleIsAutoConfig = &on
	return c
}

// UnmarshalREST replaces the cluster with the one in JSON from Spot's API: a
// request body, a response of one item, or the bare item. The warnings name the
// REST fields that are no inputs, and each value that would not be written back
// as it came. A value of the wrong type is an error, and leaves the cluster as it was.
func (c *AWSCluster) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	warnings, err := awsClusterREST.Unmarshal(data, c)
	if err == nil {
		*c = *c.withAutoConfig(true)
	}
	return warnings, err
}

// MarshalREST is as [AWSCluster.MarshalREST].
func (c *ECSCluster) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return ecsClusterREST.Marshal(c)
}

// UnmarshalREST is as [AWSCluster.UnmarshalREST].
func (c *ECSCluster) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return ecsClusterREST.Unmarshal(data, c)
}

// MarshalREST is as [AWSCluster.MarshalREST]. The body has only what the
// inputs say: it suits an update of a cluster that Spot has imported from GKE.
func (c *GKECluster) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return gkeClusterREST.Marshal(c)
}

// UnmarshalREST is as [AWSCluster.UnmarshalREST].
func (c *GKECluster) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return gkeClusterREST.Unmarshal(data, c)
}

// MarshalREST is as [AWSCluster.MarshalREST].
func (s *AWSLaunchSpec) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return awsLaunchSpecREST.Marshal(s)
}

// UnmarshalREST is as [AWSCluster.UnmarshalREST].
func (s *AWSLaunchSpec) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return awsLaunchSpecREST.Unmarshal(data, s)
}

// MarshalREST is as [AWSCluster.MarshalREST].
func (s *ECSLaunchSpec) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return ecsLaunchSpecREST.Marshal(s)
}

// UnmarshalREST is as [AWSCluster.UnmarshalREST].
func (s *ECSLaunchSpec) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return ecsLaunchSpecREST.Unmarshal(data, s)
}

// MarshalREST is as [AWSCluster.MarshalREST].
func (s *GKELaunchSpec) MarshalREST() ([]byte, []nodespec.Warning, error) {
	return gkeLaunchSpecREST.Marshal(s)
}

// UnmarshalREST is as [AWSCluster.UnmarshalREST].
func (s *GKELaunchSpec) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return gkeLaunchSpecREST.Unmarshal(data, s)
}

// MarshalRESTUpdate returns the body that updates old to this cluster. It holds only what
// differs: an object merges, a list is replaced, and null deletes. It does not validate.
func (c *AWSCluster) MarshalRESTUpdate(old *AWSCluster) ([]byte, []nodespec.Warning, error) {
	return awsClusterREST.MarshalUpdate(c.withAutoConfig(false), old.withAutoConfig(false))
}

// MarshalRESTUpdate is as [AWSCluster.MarshalRESTUpdate].
func (c *ECSCluster) MarshalRESTUpdate(old *ECSCluster) ([]byte, []nodespec.Warning, error) {
	return ecsClusterREST.MarshalUpdate(c, old)
}

// MarshalRESTUpdate is as [AWSCluster.MarshalRESTUpdate].
func (c *GKECluster) MarshalRESTUpdate(old *GKECluster) ([]byte, []nodespec.Warning, error) {
	return gkeClusterREST.MarshalUpdate(c, old)
}

// MarshalRESTUpdate is as [AWSCluster.MarshalRESTUpdate].
func (s *AWSLaunchSpec) MarshalRESTUpdate(old *AWSLaunchSpec) ([]byte, []nodespec.Warning, error) {
	return awsLaunchSpecREST.MarshalUpdate(s, old)
}

// MarshalRESTUpdate is as [AWSCluster.MarshalRESTUpdate].
func (s *ECSLaunchSpec) MarshalRESTUpdate(old *ECSLaunchSpec) ([]byte, []nodespec.Warning, error) {
	return ecsLaunchSpecREST.MarshalUpdate(s, old)
}

// MarshalRESTUpdate is as [AWSCluster.MarshalRESTUpdate].
func (s *GKELaunchSpec) MarshalRESTUpdate(old *GKELaunchSpec) ([]byte, []nodespec.Warning, error) {
	return gkeLaunchSpecREST.MarshalUpdate(s, old)
}

// RESTSpelling lets a layer be read as a body of Spot's API, where null removes.
func (*AWSCluster) RESTSpelling() nodespec.Spelling[AWSCluster] { return awsClusterREST }

// RESTSpelling is as [AWSCluster.RESTSpelling].
func (*ECSCluster) RESTSpelling() nodespec.Spelling[ECSCluster] { return ecsClusterREST }

// RESTSpelling is as [AWSCluster.RESTSpelling].
func (*GKECluster) RESTSpelling() nodespec.Spelling[GKECluster] { return gkeClusterREST }

// RESTSpelling is as [AWSCluster.RESTSpelling].
func (*AWSLaunchSpec) RESTSpelling() nodespec.Spelling[AWSLaunchSpec] { return awsLaunchSpecREST }

// RESTSpelling is as [AWSCluster.RESTSpelling].
func (*ECSLaunchSpec) RESTSpelling() nodespec.Spelling[ECSLaunchSpec] { return ecsLaunchSpecREST }

// RESTSpelling is as [AWSCluster.RESTSpelling].
func (*GKELaunchSpec) RESTSpelling() nodespec.Spelling[GKELaunchSpec] { return gkeLaunchSpecREST }
