package stateful

// Login is the administrator's account on a VM.
type Login struct {
	// UserName is required.
	UserName string `json:"userName,omitempty" rules:"required"`
	// Password is required on Windows. It is secret, and Spot never returns it.
	Password string `json:"password,omitempty" nodespec:"secret"`
	// SSHPublicKey is for Linux. It is treated as a secret.
	SSHPublicKey string `json:"sshPublicKey,omitempty" nodespec:"secret"`
}

// lacksCredentials is true of a login with a password as Spot returns it.
func (l *Login) lacksCredentials() bool { return l != nil && l.Password == "" && l.SSHPublicKey == "" }

// Security chooses Azure's protections for a VM.
type Security struct {
	// SecurityType is left to Azure by default.
	SecurityType SecurityType `json:"securityType,omitempty" rules:"oneof=Standard TrustedLaunch ConfidentialVM"`
	// SecureBootEnabled boots only signed code. It is false by default.
	SecureBootEnabled *bool `json:"secureBootEnabled,omitempty"`
	// VTPMEnabled gives the VM a virtual TPM. It is false by default.
	VTPMEnabled *bool `json:"vtpmEnabled,omitempty"`
	// EncryptionAtHost covers temporary disks and caches too. It is false by default.
	EncryptionAtHost *bool `json:"encryptionAtHost,omitempty"`
	// ConfidentialOSDiskEncryption is the text "true" or "false", as in the
	// provider. Only a confidential VM may have "true".
	ConfidentialOSDiskEncryption string `json:"confidentialOsDiskEncryption,omitempty" rules:"oneof=true false" nodespec:"reads=securityType"`
}

// SecurityType is Azure's level of protection for a VM.
type SecurityType string

// The security types.
const (
	// SecurityTypeStandard adds nothing.
	SecurityTypeStandard SecurityType = "Standard"
	// SecurityTypeTrustedLaunch allows secure boot and a virtual TPM.
	SecurityTypeTrustedLaunch SecurityType = "TrustedLaunch"
	// SecurityTypeConfidentialVM also hides the VM's memory from its host.
	SecurityTypeConfidentialVM SecurityType = "ConfidentialVM"
)

// ManagedServiceIdentity names a user-assigned managed identity.
type ManagedServiceIdentity struct {
	Resource `json:",inline"`
	// SubscriptionID is by default the node's subscription.
	SubscriptionID string `json:"subscriptionId,omitempty"`
}

// Secret points to certificates in one key vault. It holds no secret itself.
type Secret struct {
	// SourceVaults holds the one vault. Required.
	SourceVaults []Resource `json:"sourceVaults,omitzero" rules:"required,min=1" nodespec:"object"`
	// VaultCertificates has at least one item. Required.
	VaultCertificates []VaultCertificate `json:"vaultCertificates,omitzero" rules:"required,min=1" nodespec:"unordered"`
}

// VaultCertificate is a certificate to install.
type VaultCertificate struct {
	// CertificateURL is its address in the vault.
	CertificateURL string `json:"certificateUrl,omitempty"`
	// CertificateStore is the Windows store that takes it, such as My. Linux has none.
	CertificateStore string `json:"certificateStore,omitempty"`
}
