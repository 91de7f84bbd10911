package ocean

// Logging says where Ocean's own log goes.
type Logging struct {
	// Export copies it out of Spot.
	Export *LogExport `json:"export,omitempty"`
}

// LogExport copies Ocean's log out of Spot.
type LogExport struct {
	// S3s is the bucket to copy to. It stands for one object.
	S3s []S3Export `json:"s3s,omitzero" nodespec:"object"`
}

// S3Export is a bucket that Spot may write to.
type S3Export struct {
	// ID is the data integration in Spot, such as di-1a2b3c4d. Required.
	ID string `json:"id,omitempty" rules:"required"`
}
