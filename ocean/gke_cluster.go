package ocean

// GKECluster is a GKE cluster that Ocean has taken over: the inputs of spotinst:gke:OceanImport.
type GKECluster struct {
	// ClusterName is the cluster's name in GKE. Required, and cannot change.
	ClusterName string `json:"clusterName,omitempty" rules:"required" impact:"recreate"`
	// Location is the zone or region of its control plane. Required, and cannot change.
	Location string `json:"location,omitempty" rules:"required" impact:"recreate"`
	// ControllerClusterID is the name by which the controller in the cluster reports to Spot.
	// The provider sends it only when it creates the cluster.
	ControllerClusterID string `json:"controllerClusterId,omitempty" impact:"none"`

	Capacity `json:",inline"`

	// Whitelists are the only machine types to launch. It excludes Blacklists and Filters.
	Whitelists []string `json:"whitelists,omitzero" nodespec:"union=types,tighten=fewer" impact:"new-nodes"`
	// Blacklists are machine types never to launch.
	Blacklists []string `json:"blacklists,omitzero" rules:"exclusive" nodespec:"union=types,tighten=more" impact:"new-nodes"`
	// Filters picks machine types by family and size.
	Filters *SizeFilters `json:"filters,omitempty" rules:"exclusive" nodespec:"union=types" impact:"new-nodes"`
	// RootVolumeType is the kind of the nodes' boot disk.
	RootVolumeType GKEDiskType `json:"rootVolumeType,omitempty" rules:"oneof=pd-standard pd-ssd pd-balanced pd-extreme hyperdisk-balanced hyperdisk-balanced-high-availability" impact:"new-nodes"`
	// ShieldedInstanceConfig hardens the nodes' boot.
	ShieldedInstanceConfig *ShieldedInstanceConfig `json:"shieldedInstanceConfig,omitempty" impact:"new-nodes"`
	// BackendServices are the load balancer backends that new nodes join.
	BackendServices []BackendService `json:"backendServices,omitzero" nodespec:"unordered" impact:"new-nodes"`

	// Strategies says how nodes are bought. It stands for one object.
	Strategies []GKEStrategy `json:"strategies,omitzero" nodespec:"object"`
	// Autoscaler says how the cluster follows its pods.
	Autoscaler *GKEAutoscaler `json:"autoscaler,omitempty"`
	// AutoUpdates says whether Ocean follows changes made in GKE. It stands for one object.
	AutoUpdates []AutoUpdate `json:"autoUpdates,omitzero" nodespec:"object"`
	// ScheduledTasks holds all that happens by the clock. It stands for one object.
	ScheduledTasks []ClusterSchedule `json:"scheduledTasks,omitzero" nodespec:"object,lacks=optimizationWindows parameters"`
	// UseAsTemplateOnly lets nodes start from launch specs alone, so one of them needs
	// createOptions.initialNodes. The default is false.
	UseAsTemplateOnly *bool `json:"useAsTemplateOnly,omitempty" nodespec:"default=false"`
	// UpdatePolicy says which updates replace the running nodes. By default none does.
	UpdatePolicy *UpdatePolicy `json:"updatePolicy,omitempty" nodespec:"lacks=autoApplyTags conditionedRollParams"`
}

// AutoUpdate says whether Ocean follows changes made in GKE.
type AutoUpdate struct {
	// IsEnabled switches it on. The default is true.
	IsEnabled *bool `json:"isEnabled,omitempty" nodespec:"default=true"`
}

// BackendService is a backend of a Google Cloud load balancer.
type BackendService struct {
	// ServiceName is its name. Required.
	ServiceName string `json:"serviceName,omitempty" rules:"required"`
	// LocationType says how far it reaches.
	LocationType LocationType `json:"locationType,omitempty" rules:"oneof=regional global"`
	// Scheme says where the traffic of a regional service comes from.
	Scheme BackendScheme `json:"scheme,omitempty" rules:"oneof=INTERNAL EXTERNAL"`
	// NamedPorts names the ports of a global service. It stands for one object.
	NamedPorts []NamedPorts `json:"namedPorts,omitzero" nodespec:"object,reads=no-effect:locationType"`
}

// NamedPorts gives a name to some ports.
type NamedPorts struct {
	// Name is the name, such as http. Required.
	Name string `json:"name,omitempty" rules:"required"`
	// Ports are numbers from 1 to 65535, written as strings. Required.
	Ports []string `json:"ports,omitzero" rules:"required"`
}

// LocationType says how far a backend service reaches.
type LocationType string

// The location types.
const (
	LocationTypeRegional LocationType = "regional"
	LocationTypeGlobal   LocationType = "global"
)

// BackendScheme says where a backend service's traffic comes from.
type BackendScheme string

// The schemes.
const (
	BackendSchemeInternal BackendScheme = "INTERNAL"
	BackendSchemeExternal BackendScheme = "EXTERNAL"
)
