package nodespec

import "encoding/json"

// +kubebuilder:validation:Type=number

// Fraction is a number that need not be whole. Unlike float64, controller-gen
// takes it in a CRD.
type Fraction float64

// MarshalJSON writes a JSON number. controller-gen takes a type for a number
// only if it has this method.
func (f Fraction) MarshalJSON() ([]byte, error) { return json.Marshal(float64(f)) }
