package nodespec

import (
	"encoding/json"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/nodespec/nodespec/internal/quantity"
)

// +kubebuilder:validation:XIntOrString
// +kubebuilder:validation:Type=""

// Quantity is a Kubernetes quantity as it was typed, such as "500m" or "64Gi".
// It reads a JSON number too, and is always written as a string.
type Quantity string

// Parse returns the amount. It refuses an exponent beyond ±1000, which would
// stall Kubernetes's parser.
func (q Quantity) Parse() (resource.Quantity, error) {
	amount, err := quantity.Parse(string(q))
	return amount, naming(q, err)
}

// Canonical returns one spelling for all equal amounts, and the text itself if
// it does not parse.
func (q Quantity) Canonical() string {
	amount, err := quantity.Parse(string(q))
	switch {
	case err != nil:
		return string(q)
	case amount.IsZero():
		return "0"
	}
	digits, exponent := amount.AsCanonicalBytes(nil)
	if exponent == 0 {
		return string(digits)
	}
	return string(digits) + "e" + strconv.Itoa(int(exponent))
}

// UnmarshalJSON takes a string or a number, and keeps its text unparsed.
func (q *Quantity) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && (data[0] == '-' || '0' <= data[0] && data[0] <= '9') {
		*q = Quantity(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(q))
}

// +kubebuilder:validation:Type=number

// Fraction is a number that need not be whole. Unlike float64, controller-gen
// takes it in a CRD.
type Fraction float64

// MarshalJSON writes a JSON number. controller-gen takes a type for a number
// only if it has this method.
func (f Fraction) MarshalJSON() ([]byte, error) { return json.Marshal(float64(f)) }
