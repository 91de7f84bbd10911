package ocean

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec/internal/rest"
)

// EC2Template is what clusters on AWS and ECS alike say about a new node.
type EC2Template struct {
	// ImageID is the nodes' AMI. Required.
	ImageID string `json:"imageId,omitempty" rules:"required"`
	// SubnetIDs are the subnets to launch in. Required.
	SubnetIDs []string `json:"subnetIds,omitzero" rules:"required" nodespec:"tighten=fewer implied"`
	// UserData is what a node runs when it first boots.
	UserData UserData `json:"userData,omitempty" nodespec:"secret"`
	// IAMInstanceProfile is the name or ARN of the nodes' instance profile.
	IAMInstanceProfile string `json:"iamInstanceProfile,omitempty"`
	// Tags are the nodes' EC2 tags. Each needs a value, which may be empty.
	Tags []KeyValue `json:"tags,omitzero" nodespec:"key=key,needs=value"`
	// AssociatePublicIPAddress gives each node a public address. The default is false.
	AssociatePublicIPAddress *bool `json:"associatePublicIpAddress,omitempty" nodespec:"default=false"`
	// EBSOptimized gives EBS its own bandwidth, on the types that lack it by default.
	EBSOptimized *bool `json:"ebsOptimized,omitempty"`
	// Monitoring has CloudWatch measure the nodes every minute.
	Monitoring *bool `json:"monitoring,omitempty"`
	// InstanceMetadataOptions guards the nodes' metadata service.
	InstanceMetadataOptions *InstanceMetadataOptions `json:"instanceMetadataOptions,omitempty"`
}

// UserData is a boot script, plain or in base64. No error, warning or diff shows it.
type UserData string

// Canonical returns the script in base64, as Spot receives it.
func (u UserData) Canonical() string { return rest.EncodeBase64(string(u)) }

// Image is one of a launch spec's AMIs.
type Image struct {
	// ImageID is its ID. Required.
	ImageID string `json:"imageId,omitempty" rules:"required"`
}

// InstanceMetadataOptions guards a node's metadata service.
type InstanceMetadataOptions struct {
	// HTTPTokens says whether a request needs a session token. Required.
	HTTPTokens HTTPTokens `json:"httpTokens,omitempty" rules:"required,oneof=optional required" nodespec:"tighten=to:required implied"`
	// HTTPPutResponseHopLimit is how many network hops a token may travel, 1 to 64.
	// 1357997531 means not set.
	HTTPPutResponseHopLimit *int32 `json:"httpPutResponseHopLimit,omitempty" rules:"min=1,max=64" nodespec:"unset=1357997531,tighten=lower implied"`
}

// HTTPTokens says whether a request for metadata needs a session token.
type HTTPTokens string

// The choices.
const (
	HTTPTokensOptional HTTPTokens = "optional"
	HTTPTokensRequired HTTPTokens = "required"
)

// LoadBalancer is an AWS load balancer that nodes join.
type LoadBalancer struct {
	// Type is its kind. Required, except in a cluster's loadBalancers.
	Type LoadBalancerType `json:"type,omitempty" rules:"oneof=CLASSIC TARGET_GROUP"`
	// Name is required for CLASSIC.
	Name string `json:"name,omitempty" nodespec:"reads=type"`
	// ARN is required for TARGET_GROUP.
	ARN string `json:"arn,omitempty" nodespec:"reads=type"`
}

func (b *LoadBalancer) check(path *field.Path) field.ErrorList {
	switch {
	case b.Type == LoadBalancerTypeClassic && b.Name == "":
		return field.ErrorList{field.Required(path.Child("name"), "a CLASSIC load balancer is found by its name").WithOrigin("balancer-type")}
	case b.Type == LoadBalancerTypeTargetGroup && b.ARN == "":
		return field.ErrorList{field.Required(path.Child("arn"), "a TARGET_GROUP is found by its ARN").WithOrigin("balancer-type")}
	}
	return nil
}

// LoadBalancerType is a kind of AWS load balancer.
type LoadBalancerType string

// The kinds.
const (
	LoadBalancerTypeClassic     LoadBalancerType = "CLASSIC"
	LoadBalancerTypeTargetGroup LoadBalancerType = "TARGET_GROUP"
)
