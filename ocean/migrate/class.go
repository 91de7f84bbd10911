package migrate

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/utils/ptr"

	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/internal/suggest"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
)

// discoveryTag is the tag by which Karpenter's own guide finds a cluster's subnets and security groups.
const discoveryTag = "karpenter.sh/discovery"

func (c *conversion) classSpec() karpenter.EC2NodeClassSpec {
	c.input("associatePublicIpAddress")
	c.clusterInput("monitoring")
	spec := karpenter.EC2NodeClassSpec{
		AMIFamily:                  c.amiFamily(),
		AMISelectorTerms:           c.images(),
		SubnetSelectorTerms:        c.subnets(),
		SecurityGroupSelectorTerms: c.securityGroups(),
		UserData:                   c.userData(),
		Tags:                       c.tags(),
		BlockDeviceMappings:        c.disks(),
		InstanceStorePolicy:        c.instanceStorePolicy(),
		MetadataOptions:            c.metadataOptions(),
		// Left out, the subnet would decide. Ocean's default is false.
		AssociatePublicIPAddress: new(ptr.Deref(c.spec.AssociatePublicIPAddress, false)),
	}
	if c.cluster.Monitoring != nil {
		spec.DetailedMonitoring = new(*c.cluster.Monitoring)
	}
	spec.Role, spec.InstanceProfile = c.identity()
	return spec
}

func (c *conversion) family() karpenter.AMIFamily {
	return cmp.Or(c.AMIFamily, karpenter.AMIFamilyCustom)
}

func (c *conversion) amiFamily() karpenter.AMIFamily {
	switch c.AMIFamily {
	case "":
		c.warn(c.generalPath(), code.Assumed, "Ocean does not name an image's family, so amiFamily is Custom, under which the user data alone joins a node to the cluster; "+
			"give the AMI family to have Karpenter do that")
	case karpenter.AMIFamilyAL2023, karpenter.AMIFamilyWindows2019, karpenter.AMIFamilyWindows2022, karpenter.AMIFamilyWindows2025:
		if slices.ContainsFunc(c.types(), c.cannotRunFamily) {
			c.warn(c.path, code.NewBehaviour, "Karpenter passes over the pool's instance types that cannot run %s: a1 for AL2023, and for Windows all but amd64 and those with too little memory", c.AMIFamily)
		}
	}
	return c.family()
}

func (c *conversion) cannotRunFamily(name string) bool {
	if c.AMIFamily == karpenter.AMIFamilyAL2023 {
		return familyOf(name) == "a1"
	}
	const leastMiB = 1700 // with less, the kubelet's share for 110 pods leaves nothing
	t, known := c.Catalog.Lookup(name)
	return known && (!slices.Contains(t.Architectures, "x86_64") || t.MemoryMiB < leastMiB)
}

// isUnknown reports whether the value that holds for an input, or a part of it, is not known yet.
func (c *conversion) isUnknown(name string) bool {
	if c.unknown.Has(c.path.Child(name).String()) {
		return true
	}
	isOverridden := c.origins.Of(name) == ocean.OriginLaunchSpec
	return !isOverridden && c.unknown.Has(clusterPath().Child(name).String())
}

// selection returns the IDs that are known, and a tag to stand for the others.
func (c *conversion) selection(name, what string, ids []string) (known []string, tags map[string]string) {
	path := c.input(name)
	if c.inherits(name) && !c.isCluster() && c.unknown.Has(c.path.Child(name).String()) {
		path, ids = c.path.Child(name), nil // the launch spec has its own, so the cluster's do not hold
	}
	known = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == "" })
	if len(known) > 0 && !c.isUnknown(name) {
		return known, nil
	}
	if c.origins.Of(name) == "" && !c.unknown.Has(path.String()) {
		path = c.sharedPath(name)
	}
	c.warn(path, code.Assumed, "not known here, so the class selects %s by the tag %s: %s; add that tag in AWS, or write the IDs into the class",
		what, discoveryTag, suggest.Quote(c.clusterName()))
	return known, map[string]string{discoveryTag: c.clusterName()}
}

func (c *conversion) images() (terms []karpenter.AMISelectorTerm) {
	name, ids := "imageId", []string{c.spec.ImageID}
	if len(c.spec.Images) > 0 || c.isUnknown("images") {
		name, ids = "images", nil
		for _, image := range c.spec.Images {
			ids = append(ids, image.ImageID)
		}
	}
	known, tags := c.selection(name, "images", ids)
	for _, id := range known {
		terms = append(terms, karpenter.AMISelectorTerm{ID: id})
	}
	if tags != nil {
		terms = append(terms, karpenter.AMISelectorTerm{Tags: tags})
	}
	return terms
}

func (c *conversion) subnets() (terms []karpenter.SubnetSelectorTerm) {
	known, tags := c.selection("subnetIds", "subnets", c.spec.SubnetIDs)
	for _, id := range known {
		terms = append(terms, karpenter.SubnetSelectorTerm{ID: id})
	}
	if tags != nil {
		terms = append(terms, karpenter.SubnetSelectorTerm{Tags: tags})
	}
	return terms
}

func (c *conversion) securityGroups() (terms []karpenter.SecurityGroupSelectorTerm) {
	known, tags := c.selection("securityGroups", "security groups", c.spec.SecurityGroups)
	for _, id := range known {
		if strings.HasPrefix(id, "sg-") { // EC2 lets no name start so
			terms = append(terms, karpenter.SecurityGroupSelectorTerm{ID: id})
		} else {
			terms = append(terms, karpenter.SecurityGroupSelectorTerm{Name: new(id)})
		}
	}
	if tags != nil {
		terms = append(terms, karpenter.SecurityGroupSelectorTerm{Tags: tags})
	}
	return terms
}

func (c *conversion) identity() (role, profile string) {
	c.input("iamInstanceProfile")
	// A class takes the name, which ends an ARN.
	profile = c.spec.IAMInstanceProfile[strings.LastIndex(c.spec.IAMInstanceProfile, "/")+1:]
	if profile != "" && !c.isUnknown("iamInstanceProfile") {
		return "", profile
	}
	if c.Role != "" {
		return c.Role, ""
	}
	role = "KarpenterNodeRole-" + c.clusterName()
	c.warn(c.sharedPath("iamInstanceProfile"), code.Assumed,
		"a class needs a role or an instance profile, so where none is known it has the role %s; create that role, or give your own", suggest.Quote(role))
	return role, ""
}

func (c *conversion) userData() *string {
	path := c.input("userData")
	if c.spec.UserData == "" || c.isUnknown("userData") {
		return nil
	}
	script, _ := base64.StdEncoding.DecodeString(c.spec.UserData.Canonical())
	switch {
	case !utf8.Valid(script):
		c.warn(path, code.NotCarried, "it is not text once its base64 is decoded, and a class holds only text; unpack it, and write it into the class's userData")
		return nil
	case c.family() == karpenter.AMIFamilyCustom:
		c.warn(path, code.Approximate, "it runs as it is; have the kubelet register with the taint karpenter.sh/unregistered:NoExecute, "+
			"or pods may land before Karpenter has set the node's labels and taints")
	default:
		c.warn(path, code.Approximate, "for %s Karpenter adds its own steps that join the cluster; take yours out of the class's userData", c.family())
	}
	return new(string(script))
}

func (c *conversion) tags() map[string]string {
	given, list := c.own.Tags, c.input("tags")
	if c.inherits("tags") {
		given = c.cluster.Tags
	}
	tags := map[string]string{}
	for i, tag := range given {
		if tag.Key == "" {
			continue // not known yet
		}
		value := ptr.Deref(tag.Value, "")
		probe := karpenter.EC2NodeClass{Spec: karpenter.EC2NodeClassSpec{Tags: map[string]string{tag.Key: value}}}
		if faultWithin(c.Release.ValidateEC2NodeClass(&probe, nil), "spec.tags") {
			c.warn(list.Index(i), code.NotCarried, "Karpenter refuses the key %s, because it sets such tags itself", suggest.Quote(tag.Key))
			continue
		}
		if earlier, ok := tags[tag.Key]; ok && earlier != value {
			c.warn(list.Index(i), code.Approximate, "the key %s is given twice, and this later value is kept", suggest.Quote(tag.Key))
		}
		tags[tag.Key] = value
	}
	if len(tags) == 0 {
		return nil
	}
	return tags
}

func (c *conversion) metadataOptions() *karpenter.MetadataOptions {
	path, given := c.input("instanceMetadataOptions"), c.spec.InstanceMetadataOptions
	if given == nil {
		c.warn(c.sharedPath("instanceMetadataOptions"), code.NewBehaviour, "where this is not set, Karpenter requires tokens and allows one hop, "+
			"so pods cannot reach the node's metadata or use its role; if they must, set the class's metadataOptions")
		return nil
	}
	options := &karpenter.MetadataOptions{HTTPTokens: karpenter.HTTPTokens(given.HTTPTokens)}
	if given.HTTPPutResponseHopLimit == nil {
		c.warn(path.Child("httpPutResponseHopLimit"), code.NewBehaviour,
			"where this is not set, Karpenter allows one hop whatever the image says; if pods need the node's metadata, set 2 in the class")
	} else {
		options.HTTPPutResponseHopLimit = new(int64(*given.HTTPPutResponseHopLimit))
	}
	return options
}
