package ec2

import (
	_ "embed"

	"github.com/nodespec/nodespec/scheduling/fit"
)

//go:embed prices.yaml
var priceList []byte

// Prices returns the built-in list prices of one region, on demand, with their date
// and source. [Catalog] has them already; give them to a catalogue of your own.
func Prices() fit.Prices {
	prices, err := fit.ReadPrices(priceList)
	if err != nil {
		panic("the built-in prices are broken: " + err.Error()) // a test reads the same bytes
	}
	return prices
}
