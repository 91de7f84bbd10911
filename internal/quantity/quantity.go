// Package quantity guards Kubernetes's quantity parser, which takes minutes
// over a text such as 1e-999999999 and reads "Gi" alone as zero.
package quantity

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// limit bounds both the exponent and the length of the text.
const limit = 1000

var errSyntax = errors.New("must be a number with an optional suffix (m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi, Ei), as in 500m or 64Gi")

// Parse reads a quantity.
func Parse(text string) (resource.Quantity, error) {
	if len(text) > limit {
		return resource.Quantity{}, fmt.Errorf("is longer than the limit of %d characters", limit)
	}
	suffix, hasDigit := text, false
	for ; suffix != "" && strings.IndexByte("0123456789+-.", suffix[0]) >= 0; suffix = suffix[1:] {
		hasDigit = hasDigit || suffix[0] >= '0'
	}
	if !hasDigit {
		return resource.Quantity{}, errSyntax
	}
	if len(suffix) > 1 && (suffix[0] == 'e' || suffix[0] == 'E') {
		// On overflow Atoi gives the nearest int, which is past the limit too.
		if exponent, _ := strconv.Atoi(suffix[1:]); exponent < -limit || exponent > limit {
			return resource.Quantity{}, fmt.Errorf("the exponent is past the limit: it must be from %d to %d", -limit, limit)
		}
	}
	q, err := resource.ParseQuantity(text)
	if err != nil {
		return resource.Quantity{}, errSyntax
	}
	return q, nil
}
