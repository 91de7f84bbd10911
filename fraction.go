package nodespec

import "encoding/json"

// Fraction is a number that need not be whole. Unlike float64, controller-gen
// takes it in a CRD.
//
// +kubebuilder:validation:Type=number
type Fraction float64

// MarshalJSON writes a JSON number. controller-gen follows the marker above
// only on a type that has this method.
func (f Fraction) MarshalJSON() ([]byte, error) { return json.Marshal(float64(f)) }
