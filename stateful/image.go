package stateful

// Image is what a VM boots. Exactly one of its lists is set, with one item.
type Image struct {
	// MarketplaceImages take it from the Azure Marketplace.
	MarketplaceImages []MarketplaceImage `json:"marketplaceImages,omitzero" nodespec:"object,union=source"`
	// CustomImages take a managed image of your own.
	CustomImages []CustomImage `json:"customImages,omitzero" nodespec:"object,union=source"`
	// Galleries take it from a compute gallery.
	Galleries []GalleryImage `json:"galleries,omitzero" nodespec:"object,union=source"`
}

// MarketplaceImage is an image's URN, publisher:offer:sku:version, in parts.
type MarketplaceImage struct {
	// Publisher is required.
	Publisher string `json:"publisher,omitempty" rules:"required"`
	// Offer is required.
	Offer string `json:"offer,omitempty" rules:"required"`
	// SKU is required.
	SKU string `json:"sku,omitempty" rules:"required"`
	// Version is a version or "latest". Required.
	Version string `json:"version,omitempty" rules:"required"`
}

// CustomImage names a managed image.
type CustomImage struct {
	// Name is required.
	Name string `json:"name,omitempty" rules:"required"`
	// ResourceGroupName is required.
	ResourceGroupName string `json:"customImageResourceGroupName,omitempty" rules:"required"`
}

// GalleryImage names a version of an image in a compute gallery.
type GalleryImage struct {
	// GalleryName is required.
	GalleryName string `json:"galleryName,omitempty" rules:"required"`
	// ResourceGroupName is the gallery's. Required.
	ResourceGroupName string `json:"galleryResourceGroupName,omitempty" rules:"required"`
	// ImageName is required.
	ImageName string `json:"imageName,omitempty" rules:"required"`
	// VersionName is three numbers such as 1.4.0, or "latest". Required.
	VersionName string `json:"versionName,omitempty" rules:"required"`
	// SpotAccountID reaches a gallery in another subscription. By default it is the node's account.
	SpotAccountID string `json:"spotAccountId,omitempty"`
}
