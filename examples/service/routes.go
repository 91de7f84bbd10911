package service

import (
	_ "embed" // the organisation's defaults
	"net/http"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/palette"
)

var (
	//go:embed defaults/qovery.yaml
	qoveryDefaults []byte
	//go:embed defaults/ocean.yaml
	oceanDefaults []byte
	//go:embed defaults/palette.yaml
	paletteDefaults []byte
)

// Routes takes requests for three vendors, each under the organisation's defaults and guard.
func Routes(toQovery, toSpot, toPalette Vendor) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /qovery", Handler[karpenter.QoveryParameters](nodespec.RawLayer{
		Name: "defaults", Data: qoveryDefaults,
		Guard: nodespec.Guard{Locked: []string{"spot_enabled"}, TightenOnly: []string{"qovery_node_pools"}},
	}, toQovery))
	mux.Handle("POST /ocean", Handler[ocean.AWSLaunchSpec](nodespec.RawLayer{
		Name: "defaults", Data: oceanDefaults,
		Guard: nodespec.Guard{Locked: []string{"oceanId"}, TightenOnly: []string{"instanceTypes", "resourceLimits"}},
	}, toSpot))
	mux.Handle("POST /palette", Handler[palette.EKSMachinePool](nodespec.RawLayer{
		Name: "defaults", Data: paletteDefaults,
		Guard: nodespec.Guard{TightenOnly: []string{"maxSize", "taints"}},
	}, toPalette))
	return mux
}
