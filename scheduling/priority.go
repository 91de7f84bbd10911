package scheduling

import (
	"cmp"
	"fmt"

	"github.com/nodespec/nodespec/internal/rules"
	"github.com/nodespec/nodespec/internal/suggest"
)

// HighestUserPriority is the highest priority of a group, and of a class that
// is not built in.
const HighestUserPriority = 1_000_000_000

// The classes that every cluster has.
const (
	// SystemClusterCritical has the value 2,000,000,000.
	SystemClusterCritical = "system-cluster-critical"
	// SystemNodeCritical has the value 2,000,001,000.
	SystemNodeCritical = "system-node-critical"
)

func systemValue(name string) (value int32, builtIn bool) {
	switch name {
	case SystemClusterCritical:
		return 2_000_000_000, true
	case SystemNodeCritical:
		return 2_000_001_000, true
	}
	return 0, false
}

// +kubebuilder:object:generate=false

// Priority is what a class gives to a pod or a group.
type Priority struct {
	// ClassName names the class, and is "" if none applies.
	ClassName string
	// Value is the class's value, or 0.
	Value int32
	// PreemptionPolicy is the class's policy, or [PreemptionPolicyPreemptLowerPriority].
	PreemptionPolicy PreemptionPolicy
}

// ResolvePriority returns what the server's admission makes of a
// priorityClassName in a cluster that has these classes. The built-in classes
// need not be among them. It fails on a name that no class has.
//
// The name "" gives the global default, and the value 0 if there is none. Of
// several defaults it takes the lowest, and of equal ones the first by name.
func ResolvePriority(className string, classes []PriorityClass) (Priority, error) {
	if className == "" {
		return defaultPriority(classes), nil
	}
	for i := range classes {
		if classes[i].Name == className {
			return classes[i].priority(), nil
		}
	}
	if value, builtIn := systemValue(className); builtIn {
		return Priority{ClassName: className, Value: value, PreemptionPolicy: PreemptionPolicyPreemptLowerPriority}, nil
	}
	known := []string{SystemClusterCritical, SystemNodeCritical}
	for i := range classes {
		known = append(known, classes[i].Name)
	}
	return Priority{}, fmt.Errorf("no PriorityClass is named %s%s", suggest.Quote(className), suggest.DidYouMean(className, known))
}

func defaultPriority(classes []PriorityClass) Priority {
	lowest, found := new(PriorityClass).priority(), false
	for i := range classes {
		if !*rules.OrEmpty(classes[i].GlobalDefault) {
			continue
		}
		p := classes[i].priority()
		if !found || cmp.Or(cmp.Compare(p.Value, lowest.Value), cmp.Compare(p.ClassName, lowest.ClassName)) < 0 {
			lowest, found = p, true
		}
	}
	return lowest
}

func (c *PriorityClass) priority() Priority {
	return Priority{ClassName: c.Name, Value: *rules.OrEmpty(c.Value), PreemptionPolicy: *cmp.Or(c.PreemptionPolicy, new(PreemptionPolicyPreemptLowerPriority))}
}
