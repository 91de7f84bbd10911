package command

import (
	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling"
	"github.com/nodespec/nodespec/scheduling/v1alpha2"
	"github.com/nodespec/nodespec/scheduling/v1beta1"
)

func schedulingKinds() []kind {
	podGroup := func(apiVersion string) kindID {
		return kindID{name: "scheduling-podgroup", apiVersion: apiVersion}
	}
	workload := func(apiVersion string) kindID {
		return kindID{name: "scheduling-workload", apiVersion: apiVersion}
	}
	// A class is the same in both releases, so a file that holds one converts whole.
	keep := func(class *scheduling.PriorityClass) (converted, error) { return newConverted(nil, class) }
	return []kind{
		model[v1beta1.PodGroup]{
			kindID:      podGroup(v1beta1.APIVersion),
			conversions: toVersion(v1alpha2.APIVersion, v1alpha2.PodGroupFromV1beta1),
		},
		model[v1alpha2.PodGroup]{
			kindID:      podGroup(v1alpha2.APIVersion),
			conversions: toVersion(v1beta1.APIVersion, (*v1alpha2.PodGroup).ToV1beta1),
		},
		model[v1beta1.Workload]{
			kindID:      workload(v1beta1.APIVersion),
			conversions: toVersion(v1alpha2.APIVersion, v1alpha2.WorkloadFromV1beta1),
		},
		model[v1alpha2.Workload]{
			kindID:      workload(v1alpha2.APIVersion),
			conversions: toVersion(v1beta1.APIVersion, (*v1alpha2.Workload).ToV1beta1),
		},
		model[scheduling.PriorityClass]{
			kindID:      kindID{name: "scheduling-priorityclass", apiVersion: scheduling.APIVersion},
			conversions: map[string]func(*scheduling.PriorityClass) (converted, error){v1alpha2.APIVersion: keep, v1beta1.APIVersion: keep},
		},
	}
}

func toVersion[From, To any](apiVersion string, convert func(*From) (*To, []nodespec.Warning, error)) map[string]func(*From) (converted, error) {
	return map[string]func(*From) (converted, error){apiVersion: func(value *From) (converted, error) {
		result, warnings, err := convert(value)
		if err != nil {
			return converted{}, err
		}
		return newConverted(warnings, result)
	}}
}
