package karpenter

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/schedule"
	"github.com/nodespec/nodespec/internal/suggest"
)

// cloud returns the cloud of the template's node class, or nil.
func (s *NodeClaimTemplateSpec) cloud() *cloud {
	if s.NodeClassRef == nil {
		return nil
	}
	return cloudOf(s.NodeClassRef.Group)
}

var errSetByAKS = errors.New("is restricted: AKS sets this label itself; use a key of your own")

// checkAzureKey holds a key to the rules that Azure's build of the CRD adds.
func checkAzureKey(key string) error {
	switch domain, name, _ := strings.Cut(key, "/"); {
	case slices.Contains(legacyAKSKeys, key):
		return errSetByAKS
	case strings.HasSuffix(domain, azureGroup) && (domain != azureGroup || !azureCloud.has(name)):
		return fmt.Errorf("is restricted: in this domain %s takes only the keys that it knows%s", azureCloud.title, didYouMean(azureCloud.keysFor(name)))
	case strings.HasSuffix(domain, aksDomain) && (domain != aksDomain || !slices.Contains(aksLabels, name)):
		return fmt.Errorf("is restricted: under %s a pool may use only %s%s", aksDomain, strings.Join(aksLabels, ", "), suggest.DidYouMean(name, aksLabels))
	}
	return nil
}

// EKS Auto Mode's bound on a node's life, and its defaults. It gives the grace
// period to each claim, and never writes it into the pool.
const (
	autoModeLongestLife                   = 21 * schedule.Day
	autoModeExpireAfter nodespec.Duration = "336h"
	autoModeGracePeriod nodespec.Duration = "24h"
)

func (s *NodeClaimTemplateSpec) validateAutoModeLife(f *faults, at *specPaths) {
	expiry, period := s.expireAfter(), cmp.Or(s.TerminationGracePeriod, autoModeGracePeriod)
	life, lifeErr := expiry.Parse()
	grace, graceErr := period.Parse()
	if lifeErr != nil || graceErr != nil || life <= autoModeLongestLife-max(grace, 0) {
		return
	}
	name, value := "expireAfter", expiry
	if life <= autoModeLongestLife-schedule.Day { // the default period would do
		name, value = "terminationGracePeriod", period
	}
	f.add(ruleAutoModeLife, field.Invalid(at.spec.Child("template", "spec", name), string(value), fmt.Sprintf(
		"on EKS Auto Mode, expireAfter (by default %s) and terminationGracePeriod (by default %s) may add up to at most 21 days, which is %dh",
		autoModeExpireAfter, autoModeGracePeriod, autoModeLongestLife/time.Hour)))
}
