package stateful

// Extension is an Azure VM extension.
//
// The provider takes only strings as settings. A setting that is a list or an
// object in the REST body is its JSON text here.
type Extension struct {
	// Name tells the node's extensions apart. Required.
	Name string `json:"name,omitempty" rules:"required"`
	// Publisher is required.
	Publisher string `json:"publisher,omitempty" rules:"required"`
	// Type is the publisher's name for the extension, such as CustomScript. Required.
	Type string `json:"type,omitempty" rules:"required"`
	// APIVersion is the extension's version, such as "2.1". Required.
	APIVersion string `json:"apiVersion,omitempty" rules:"required"`
	// MinorVersionAutoUpgrade lets Azure install a later minor version. Required.
	MinorVersionAutoUpgrade *bool `json:"minorVersionAutoUpgrade,omitempty" rules:"required"`
	// PublicSettings are handed to the extension in the clear.
	PublicSettings map[string]string `json:"publicSettings,omitzero"`
	// ProtectedSettings are handed to it encrypted. They are secret.
	ProtectedSettings map[string]string `json:"protectedSettings,omitzero" nodespec:"secret"`
}

// BootDiagnostics keeps a VM's console output.
type BootDiagnostics struct {
	// IsEnabled is false by default.
	IsEnabled *bool `json:"isEnabled,omitempty"`
	// Type says who owns the storage.
	Type BootDiagnosticsType `json:"type,omitempty" rules:"oneof=managed unmanaged"`
	// StorageURL is a blob endpoint. The unmanaged type needs it, and the managed type takes none.
	StorageURL string `json:"storageUrl,omitempty" nodespec:"reads=type"`
}

// BootDiagnosticsType says who owns the storage for boot diagnostics.
type BootDiagnosticsType string

// The types of storage for boot diagnostics.
const (
	// BootDiagnosticsTypeManaged is Azure's storage.
	BootDiagnosticsTypeManaged BootDiagnosticsType = "managed"
	// BootDiagnosticsTypeUnmanaged is a storage account of yours.
	BootDiagnosticsTypeUnmanaged BootDiagnosticsType = "unmanaged"
)
