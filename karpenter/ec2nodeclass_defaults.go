package karpenter

import "cmp"

// Default fills in what the API server would, and the apiVersion and kind.
func (c *EC2NodeClass) Default() {
	if c == nil {
		return
	}
	c.APIVersion, c.Kind = cmp.Or(c.APIVersion, EC2NodeClassAPIVersion), cmp.Or(c.Kind, "EC2NodeClass")
	c.Spec.Default()
	for i := range c.Status.CapacityReservations {
		r := &c.Status.CapacityReservations[i]
		r.ReservationType, r.State = cmp.Or(r.ReservationType, "default"), cmp.Or(r.State, "active")
	}
}

// Default fills in what the API server would: the metadata options.
func (s *EC2NodeClassSpec) Default() {
	if s == nil {
		return
	}
	if s.MetadataOptions == nil {
		s.MetadataOptions = &MetadataOptions{}
	}
	options := s.MetadataOptions
	options.HTTPEndpoint = cmp.Or(options.HTTPEndpoint, SwitchEnabled)
	options.HTTPProtocolIPv6 = cmp.Or(options.HTTPProtocolIPv6, SwitchDisabled)
	options.HTTPTokens = cmp.Or(options.HTTPTokens, HTTPTokensRequired)
	if options.HTTPPutResponseHopLimit == nil {
		options.HTTPPutResponseHopLimit = new(int64(1))
	}
}
