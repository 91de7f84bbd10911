package stateful

// Health says when a VM counts as broken, and what follows.
type Health struct {
	// HealthCheckTypes are the checks that a VM must pass. Required.
	HealthCheckTypes []HealthCheckType `json:"healthCheckTypes,omitzero" rules:"required,dive,oneof=vmState applicationGateway" nodespec:"unordered"`
	// AutoHealing replaces a broken VM. Required.
	AutoHealing *bool `json:"autoHealing,omitempty" rules:"required"`
	// GracePeriod is the seconds that a new VM gets before it is checked.
	GracePeriod *int32 `json:"gracePeriod,omitempty" rules:"min=0" nodespec:"unset=-1"`
	// UnhealthyDuration is the seconds that a VM may fail before it is replaced.
	UnhealthyDuration *int32 `json:"unhealthyDuration,omitempty" rules:"min=0" nodespec:"unset=-1"`
}

// HealthCheckType is a source of a VM's health.
type HealthCheckType string

// The health checks.
const (
	// HealthCheckTypeVMState asks Azure whether the VM runs.
	HealthCheckTypeVMState HealthCheckType = "vmState"
	// HealthCheckTypeApplicationGateway asks the gateway in front of the VM.
	HealthCheckTypeApplicationGateway HealthCheckType = "applicationGateway"
)

// Signal makes Spot wait for word from a VM.
type Signal struct {
	// Type is required.
	Type SignalType `json:"type,omitempty" rules:"required,oneof=vmReady vmReadyToShutdown"`
	// Timeout is the longest wait in seconds, at least 1. Required.
	Timeout *int32 `json:"timeout,omitempty" rules:"required,min=1" hint:"seconds"`
}

// SignalType is what a VM tells Spot.
type SignalType string

// The signals.
const (
	// SignalTypeVMReady says that a new VM works. Without it the VM is replaced.
	SignalTypeVMReady SignalType = "vmReady"
	// SignalTypeVMReadyToShutdown says that an old VM may end before the timeout.
	SignalTypeVMReadyToShutdown SignalType = "vmReadyToShutdown"
)
