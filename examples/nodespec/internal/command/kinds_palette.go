package command

import "github.com/nodespec/nodespec/palette"

func paletteKinds() []kind {
	return []kind{
		model[palette.OpenStackMachinePool]{kindID: kindID{name: "palette-openstack-pool"}},
	}
}
