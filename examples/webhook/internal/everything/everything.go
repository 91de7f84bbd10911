// Package everything is a CRD for tests that holds every model of nodespec. It
// shows that controller-gen takes them all, and that a server stores them whole.
//
// +groupName=test.nodespec.example.com
// +versionName=v1
package everything

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
	"github.com/nodespec/nodespec/stateful"
)

// Everything is the object.
//
// +kubebuilder:resource:scope=Cluster
type Everything struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec Models `json:"spec"`
}

// Models has a field for each model, and for each shared value that no model holds.
type Models struct {
	NodePool         *karpenter.NodePool            `json:"nodePool,omitempty"`
	EC2NodeClass     *karpenter.EC2NodeClass        `json:"ec2NodeClass,omitempty"`
	AKSNodeClass     *karpenter.AKSNodeClass        `json:"aksNodeClass,omitempty"`
	Qovery           *karpenter.QoveryParameters    `json:"qovery,omitempty"`
	AWSCluster       *ocean.AWSCluster              `json:"awsCluster,omitempty"`
	AWSLaunchSpec    *ocean.AWSLaunchSpec           `json:"awsLaunchSpec,omitempty"`
	ECSCluster       *ocean.ECSCluster              `json:"ecsCluster,omitempty"`
	ECSLaunchSpec    *ocean.ECSLaunchSpec           `json:"ecsLaunchSpec,omitempty"`
	GKECluster       *ocean.GKECluster              `json:"gkeCluster,omitempty"`
	GKELaunchSpec    *ocean.GKELaunchSpec           `json:"gkeLaunchSpec,omitempty"`
	AzureNode        *stateful.AzureNode            `json:"azureNode,omitempty"`
	MachinePool      *palette.OpenStackMachinePool  `json:"machinePool,omitempty"`
	AWSPool          *palette.AWSMachinePool        `json:"awsPool,omitempty"`
	EKSPool          *palette.EKSMachinePool        `json:"eksPool,omitempty"`
	AzurePool        *palette.AzureMachinePool      `json:"azurePool,omitempty"`
	AKSPool          *palette.AKSMachinePool        `json:"aksPool,omitempty"`
	GCPPool          *palette.GCPMachinePool        `json:"gcpPool,omitempty"`
	GKEPool          *palette.GKEMachinePool        `json:"gkePool,omitempty"`
	VSpherePool      *palette.VSphereMachinePool    `json:"vSpherePool,omitempty"`
	MAASPool         *palette.MAASMachinePool       `json:"maasPool,omitempty"`
	EdgeNativePool   *palette.EdgeNativeMachinePool `json:"edgeNativePool,omitempty"`
	CloudStackPool   *palette.CloudStackMachinePool `json:"cloudStackPool,omitempty"`
	PriorityClass    *scheduling.PriorityClass      `json:"priorityClass,omitempty"`
	PodGroupV1alpha2 *v1alpha2.PodGroup             `json:"podGroupV1alpha2,omitempty"`
	WorkloadV1alpha2 *v1alpha2.Workload             `json:"workloadV1alpha2,omitempty"`
	PodGroupV1beta1  *v1beta1.PodGroup              `json:"podGroupV1beta1,omitempty"`
	WorkloadV1beta1  *v1beta1.Workload              `json:"workloadV1beta1,omitempty"`
	Toleration       *nodespec.Toleration           `json:"toleration,omitempty"`
	Requirement      *nodespec.Requirement          `json:"requirement,omitempty"`
}
