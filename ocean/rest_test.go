package ocean_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/internal/testkit/resttest"
	"github.com/nodespec/nodespec/ocean"
)

func asJSON(t *testing.T, yaml string) []byte {
	t.Helper()
	return *laws.Parse[json.RawMessage](t, "{"+yaml+"}")
}

// converts checks both directions between a model and a body, each in YAML.
func (s sample[T, M]) converts(t *testing.T, inputs, body string) {
	t.Helper()
	want := laws.Parse[T](t, "{"+inputs+"}")
	written, warnings, err := M(want).MarshalREST()
	var got, wantBody any
	if err != nil || warnings != nil || json.Unmarshal(written, &got) != nil || json.Unmarshal(asJSON(t, body), &wantBody) != nil {
		t.Fatalf("%s: MarshalREST = %s, %v, %v", s, written, warnings, err)
	}
	if diff := cmp.Diff(wantBody, got); diff != "" {
		t.Errorf("%s: written body: %s", s, diff)
	}
	read := M(new(T))
	if warnings, err := read.UnmarshalREST(written); err != nil || warnings != nil || !cmp.Equal(want, (*T)(read)) {
		t.Errorf("%s: UnmarshalREST = %v, %v\n%s", s, warnings, err, cmp.Diff(want, (*T)(read)))
	}
}

func TestClusterBodies(t *testing.T) {
	awsCluster.converts(t, `controllerId: a, minSize: 0, maxSize: 2, desiredCapacity: 1, fallbackToOndemand: false, gracePeriod: 9,
		clusterOrientations: [{availabilityVsCost: cheapest}], subnetIds: [b], securityGroups: [c], keyName: d, reservedEnis: 1,
		iamInstanceProfile: "arn:e", filters: {hypervisors: [xen], isEnaSupported: "true", minMemoryGib: 0.5},
		resourceTagSpecifications: [{shouldTagVolumes: true}], logging: {export: {s3s: [{id: f}]}},
		autoscaler: {autoscaleIsEnabled: true, autoscaleDown: {isAggressiveScaleDownEnabled: true}, resourceLimits: {maxVcpu: 8}},
		scheduledTasks: [{tasks: [{parameters: {parametersClusterRoll: {comment: g}, amiAutoUpdate: {amiAutoUpdateClusterRoll: {comment: h}}}}]}]`,
		`cluster: {controllerClusterId: a, capacity: {minimum: 0, maximum: 2, target: 1}, logging: {export: {s3: {id: f}}},
		strategy: {fallbackToOd: false, gracePeriod: 9, clusterOrientation: {availabilityVsCost: cheapest}},
		compute: {subnetIds: [b], instanceTypes: {filters: {hypervisor: [xen], isEnaSupported: true, minMemoryGiB: 0.5}},
			launchSpecification: {securityGroupIds: [c], keyPair: d, reservedENIs: 1, iamInstanceProfile: {arn: "arn:e"},
				resourceTagSpecification: {volumes: {shouldTag: true}}}},
		autoScaler: {isEnabled: true, down: {aggressiveScaleDown: {isEnabled: true}}, resourceLimits: {maxVCpu: 8}},
		scheduling: {tasks: [{parameters: {clusterRoll: {comment: g}, amiAutoUpdate: {clusterRoll: {comment: h}}}}]}}`)
	ecsCluster.converts(t, `clusterName: a, blacklists: [b], keyPair: c, optimizeImages: {performAt: never}, autoscaler: {cooldown: 1}`,
		`cluster: {clusterName: a, autoScaler: {cooldown: 1},
		compute: {instanceTypes: {blacklist: [b]}, launchSpecification: {keyPair: c}, optimizeImages: {performAt: never}}}`)
	gkeCluster.converts(t, `clusterName: a, location: b, whitelists: [c], rootVolumeType: pd-ssd, autoUpdates: [{isEnabled: false}],
		backendServices: [{serviceName: d, namedPorts: [{name: e, ports: ["80"]}]}], scheduledTasks: [{tasks: [{taskParameters: {clusterRoll: {comment: f}}}]}]`,
		`cluster: {gke: {clusterName: a, masterLocation: b}, autoUpdate: {isEnabled: false}, scheduling: {tasks: [{parameters: {clusterRoll: {comment: f}}}]},
		compute: {instanceTypes: {whitelist: [c]}, launchSpecification: {rootVolumeType: pd-ssd},
			backendServices: [{backendServiceName: d, namedPorts: {name: e, ports: [80]}}]}}`)
}

func TestLaunchSpecBodies(t *testing.T) {
	const headroom = `autoscaleHeadrooms: [{numOfUnits: 1}], schedulingTasks: [{taskHeadrooms: [{numOfUnits: 2}]}], `
	const scheduled = `scheduling: {tasks: [{config: {headrooms: [{numOfUnits: 2}]}}]`
	awsSpec.converts(t, headroom+`autoscaleHeadroomsAutomatics: [{autoHeadroomPercentage: 5}], autoscaleDowns: [{maxScaleDownPercentage: 0.5}],
		images: [{imageId: a}], tags: [{key: b, value: ""}], iamInstanceProfile: c, preferredOdTypes: [d], strategies: [{spotPercentage: 0}],
		ephemeralStorages: [{ephemeralStorageDeviceName: e}], blockDeviceMappings: [{noDevice: ""}], optimizationWindows: {isEnabled: false}`,
		`launchSpec: {autoScale: {headrooms: [{numOfUnits: 1}], autoHeadroomPercentage: 5, down: {maxScaleDownPercentage: 0.5}},
		images: [{id: a}], tags: [{tagKey: b, tagValue: ""}], iamInstanceProfile: {name: c}, preferredOnDemandTypes: [d], strategy: {spotPercentage: 0},
		ephemeralStorage: {deviceName: e}, blockDeviceMappings: [{noDevice: ""}], `+scheduled+`, optimizationWindows: {isEnabled: false}}}`)
	ecsSpec.converts(t, headroom+`attributes: [{key: a, value: b}]`,
		`launchSpec: {autoScale: {headrooms: [{numOfUnits: 1}]}, attributes: [{key: a, value: b}], `+scheduled+`}}`)
	gkeSpec.converts(t, headroom+`metadatas: [{key: a}], rootVolumeSize: 10, tags: [b], schedulingShutdownHours: {timeWindows: []}`,
		`launchSpec: {autoScale: {headrooms: [{numOfUnits: 1}]}, metadata: [{key: a}], rootVolumeSizeInGb: 10, tags: [b], `+scheduled+`, shutdownHours: {timeWindows: []}}}`)
}

func TestBodyLeavesOutWhatIsNotSet(t *testing.T) {
	spec := laws.Parse[ocean.AWSLaunchSpec](t, `{userData: "echo hi", rootVolumeSize: 0, strategies: [{spotPercentage: -1}],
		blockDeviceMappings: [{noDevice: unset, ebs: {throughput: 0}}], createOptions: {initialNodes: 1}}`)
	body, warnings, err := spec.MarshalREST()
	const want = `{"launchSpec":{"blockDeviceMappings":[{}],"userData":"ZWNobyBoaQ=="}}`
	if string(body) != want || doubts(warnings) != "not-carried createOptions" || err != nil {
		t.Errorf("MarshalREST = %s, %v, %v", body, warnings, err)
	}
}

func TestBodyFieldsOfAnotherCloudAreNotModelled(t *testing.T) {
	warnings, err := new(ocean.ECSCluster).UnmarshalREST(asJSON(t, `autoScaler: {down: {evaluationPeriods: 3}}, scheduling: {tasks: [{parameters: {}}]}`))
	if want := "not-modelled scheduling.tasks[0].parameters; not-modelled autoScaler.down.evaluationPeriods"; doubts(warnings) != want || err != nil {
		t.Errorf("UnmarshalREST = %v, %v", warnings, err)
	}
}

func TestGKEReferenceSpellingsAreRead(t *testing.T) {
	var got ocean.GKECluster
	warnings, err := got.UnmarshalREST(asJSON(t, `autoScaler: {headRoom: {numOfUnit: 2}, resourceLimits: {maxVcpu: 8}}`))
	want := laws.Parse[ocean.GKECluster](t, `autoscaler: {headroom: {numOfUnits: 2}, resourceLimits: {maxVcpu: 8}}`)
	if diff := cmp.Diff(want, &got); diff != "" || warnings != nil || err != nil {
		t.Errorf("UnmarshalREST = %v, %v\n%s", warnings, err, diff)
	}
}

func (s sample[T, M]) seed(f *testing.F) func(*testing.T, []byte) {
	body, _, err := s.with(f, "").MarshalREST()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(body)
	f.Add([]byte(`{"response":{"items":[` + string(body) + `]}}`))
	f.Add([]byte(`{"strategy": {"spotPercentage": 62.5, "drainingTimeout": null}, "scheduling": null, "tags": [{"tagKey": "a", "$patch": "delete"}]}`))
	return func(t *testing.T, data []byte) {
		resttest.Fuzz[T, M](t, data)
		resttest.FuzzLayer[T, M](t, body, data)
	}
}

func FuzzUnmarshalREST(f *testing.F) {
	readers := []func(*testing.T, []byte){
		awsCluster.seed(f), ecsCluster.seed(f), gkeCluster.seed(f), awsSpec.seed(f), ecsSpec.seed(f), gkeSpec.seed(f),
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, read := range readers {
			read(t, body)
		}
	})
}

func TestUnpaddedUserDataIsNotEncodedAgain(t *testing.T) {
	for read, written := range map[string]string{"IyEvYmluL3No": "IyEvYmluL3No", "bHM": "bHM=", "dw": "dw==", "dw==": "dw=="} {
		var spec ocean.AWSLaunchSpec
		if _, err := spec.UnmarshalREST([]byte(`{"userData": "` + read + `"}`)); err != nil {
			t.Fatal(err)
		}
		body, _, err := spec.MarshalREST()
		if want := `{"launchSpec":{"userData":"` + written + `"}}`; err != nil || string(body) != want {
			t.Errorf("read %s, wrote %s, %v; want %s", read, body, err, want)
		}
	}
}

func (s sample[T, M]) sendsUpdate(t *testing.T, old, updated, want string) {
	t.Helper()
	body, warnings, err := M(laws.Parse[T](t, "{"+updated+"}")).MarshalRESTUpdate(laws.Parse[T](t, "{"+old+"}"))
	if string(body) != want || warnings != nil || err != nil {
		t.Errorf("%s to %s: got %s, %v, %v; want %s", old, updated, body, warnings, err, want)
	}
}

func TestUpdateBodies(t *testing.T) {
	awsCluster.sendsUpdate(t, `name: a, maxSize: 2`, `name: a, maxSize: 2`, `{"cluster":{}}`)
	awsCluster.sendsUpdate(t, `minSize: 1, maxSize: 2, spotPercentage: 50, fallbackToOndemand: true`, `minSize: 1, maxSize: 3, spotPercentage: -1, fallbackToOndemand: true`,
		`{"cluster":{"capacity":{"maximum":3},"strategy":{"spotPercentage":null}}}`)
	awsCluster.sendsUpdate(t, `filters: {minVcpu: 2}`, `whitelists: [a]`, `{"cluster":{"compute":{"instanceTypes":{"filters":null,"whitelist":["a"]}}}}`)
	awsSpec.sendsUpdate(t, `iamInstanceProfile: "arn:a", subnetIds: [a, b]`, `iamInstanceProfile: b, subnetIds: [a]`,
		`{"launchSpec":{"iamInstanceProfile":{"arn":null,"name":"b"},"subnetIds":["a"]}}`)
	// Most of this compute is Spot's import of the GKE cluster, which has to stay.
	gkeCluster.sendsUpdate(t, `rootVolumeType: pd-ssd`, ``, `{"cluster":{"compute":{"launchSpecification":{"rootVolumeType":null}}}}`)
}

func TestValuesThatDoNotGoBackAreNamed(t *testing.T) {
	var cluster ocean.AWSCluster
	warnings, err := cluster.UnmarshalREST(asJSON(t, `name: a, autoScaler: null, strategy: {spotPercentage: 62.5, drainingTimeout: 0}`))
	const want = "approximate strategy.spotPercentage; not-carried strategy.drainingTimeout; not-carried autoScaler"
	if doubts(warnings) != want || err != nil || *cluster.SpotPercentage != 62 {
		t.Errorf("UnmarshalREST = %v, %v", warnings, err)
	}
}

func TestSpotsEnvelopeHoldsOnlySpotsKinds(t *testing.T) {
	const response = `"request": {}, "response": {"items": [{"name": "a"}]}`
	if cluster, err := nodespec.Decode[ocean.AWSCluster]([]byte(`{` + response + `}`)); err != nil || cluster.Name != "a" {
		t.Errorf("got %v, %v", cluster, err)
	}
	_, sibling := nodespec.Decode[ocean.AWSCluster]([]byte(`{` + response + `, "maxSize": 1}`))
	_, otherKind := nodespec.Decode[struct {
		Name string `json:"name"`
	}]([]byte(`{` + response + `}`))
	_, noItem := nodespec.DecodeLayer[ocean.AWSCluster]("team", []byte(`{"response": {"items": []}}`))
	for i, err := range []error{sibling, otherKind, noItem} {
		if err == nil || !strings.Contains(err.Error(), ": response") {
			t.Errorf("row %d: got %v", i, err)
		}
	}
}

func TestManualHeadroomMeansTheSameInABody(t *testing.T) {
	awsCluster.sendsUpdate(t, ``, `autoscaler: {autoscaleHeadroom: {numOfUnits: 1}}`, `{"cluster":{"autoScaler":{"headroom":{"numOfUnits":1},"isAutoConfig":false}}}`)
	var cluster ocean.AWSCluster
	if _, err := cluster.UnmarshalREST(asJSON(t, `autoScaler: {headroom: {numOfUnits: 1}}`)); err != nil || !cmp.Equal(cluster.Autoscaler.AutoscaleIsAutoConfig, new(true)) {
		t.Errorf("got %+v, %v", cluster.Autoscaler, err)
	}
}

func TestALayersTaintNeedsNoValue(t *testing.T) {
	spec, findings, err := nodespec.Compose[ocean.AWSLaunchSpec](nodespec.RawLayer{
		Format: nodespec.FormatREST,
		Data:   []byte(`{"oceanId": "o-1", "taints": [{"key": "a", "effect": "NoSchedule"}], "labels": [{"key": "b"}], "tags": [{"tagKey": "c", "tagValue": null}]}`),
	})
	if err != nil || findings != nil || *spec.Taints[0].Value != "" {
		t.Errorf("got %v, %v", findings, err)
	}
}
