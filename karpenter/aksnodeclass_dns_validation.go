package karpenter

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	rootZone    = "."
	clusterZone = "cluster.local"

	vnetOverrides = "vnetDNSOverrides"
	forceTCP      = "ForceTCP"
	verifyStale   = "Verify"
)

// An overrideList is one of the two lists of a LocalDNS, with its name.
type overrideList struct {
	name  string
	items []LocalDNSOverride
}

func (d *LocalDNS) lists() [2]overrideList {
	return [...]overrideList{{vnetOverrides, d.VNetDNSOverrides}, {"kubeDNSOverrides", d.KubeDNSOverrides}}
}

func (l overrideList) validate(f *faults, spec *field.Path) {
	for _, zone := range [...]string{rootZone, clusterZone} {
		if l.items != nil && !slices.ContainsFunc(l.items, func(o LocalDNSOverride) bool { return o.Zone == zone }) {
			f.add(ruleBaseZones, field.Required(spec.Child("localDNS", l.name), `an item with the zone "`+zone+`"`))
		}
	}
	for i := 0; i < len(l.items) && !f.full(); i++ {
		o := &l.items[i]
		refuse := func(rule, name, value, detail string) {
			f.add(rule, field.Invalid(spec.Child("localDNS", l.name).Index(i).Child(name), value, detail))
		}
		if o.Zone != "" && !isZone(o.Zone) {
			refuse(ruleZone, "zone", o.Zone, `must be "." or a DNS name, whose parts have up to 63 letters, digits, - and _, and start and end with a letter or digit`)
		}
		switch to := o.ForwardDestination; {
		case to == DNSDestinationVNetDNS && o.inCluster():
			refuse(ruleClusterZone, "forwardDestination", string(to), "it does not know a zone that ends in cluster.local; write ClusterCoreDNS")
		case to == DNSDestinationClusterCoreDNS && l.name == vnetOverrides && o.Zone != "" && !o.inCluster():
			refuse(ruleOuterZone, "forwardDestination", string(to), "in this list it takes only zones that end in cluster.local; write VnetDNS")
		}
		if o.ServeStale == verifyStale && o.Protocol == forceTCP {
			refuse(ruleVerifyOverTCP, "serveStale", o.ServeStale, "does not go with the protocol ForceTCP; write Immediate or Disable, or use PreferUDP")
		}
	}
}

func (o *LocalDNSOverride) inCluster() bool { return strings.HasSuffix(o.Zone, clusterZone) }

var zoneShape = pattern(`^([A-Za-z0-9]([\w-]{0,61}[A-Za-z0-9])?(\.|$))+$`)

// isZone spares the matcher the two zones that every list has.
func isZone(zone string) bool {
	return zone == rootZone || zone == clusterZone || zoneShape().MatchString(zone)
}
