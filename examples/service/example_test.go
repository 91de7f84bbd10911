package service_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nodespec/nodespec/examples/service"
)

func serve(vendor service.Vendor, path, body string) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	service.Routes(vendor, vendor, vendor).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)))
	return answer
}

// post prints what the vendor gets, and then the answer's code and the place of each error.
func post(path, body string) {
	answer := serve(func(_ context.Context, body []byte) error {
		fmt.Println("sent", string(body))
		return nil
	}, path, body)
	fmt.Println(answer.Code)
	var status metav1.Status
	if json.Unmarshal(answer.Body.Bytes(), &status) == nil && status.Details != nil {
		for _, cause := range status.Details.Causes {
			fmt.Println(cause.Field, cause.Type)
		}
	}
}

func Example_qovery() {
	post("/qovery", `{"disk_size_in_gib": 80, "qovery_node_pools": {"requirements": null}}`)
	post("/qovery", `{"disk_size_in_gib": "80", "qovery_node_pools": {"default_override": {"spot_enabled": true}}}`)
	// Output:
	// sent {"default_service_architecture":"AMD64","disk_size_in_gib":80,"qovery_node_pools":{"default_override":{"limits":{"enabled":true,"max_cpu_in_vcpu":200,"max_gpu":0,"max_memory_in_gibibytes":800}},"requirements":[{"key":"InstanceFamily","operator":"In","values":["m6i","m7i"]},{"key":"InstanceSize","operator":"In","values":["large","xlarge"]},{"key":"Arch","operator":"In","values":["AMD64"]}]},"spot_enabled":false}
	// 201
	// 422
	// disk_size_in_gib FieldValueInvalid
	// qovery_node_pools.default_override.spot_enabled FieldValueForbidden
}

func Example_ocean() {
	post("/ocean", `{"launchSpec": {"name": "web", "instanceTypes": ["m6a.large"], "tags": null}}`)
	post("/ocean", `{"launchSpec": {"resourceLimits": {"maxInstanceCount": 50}, "tags": [{"tagValue": "web"}]}}`)
	// Output:
	// sent {"launchSpec":{"instanceTypes":["m6a.large"],"name":"web","oceanId":"o-1a2b3c4d","resourceLimits":{"maxInstanceCount":20},"restrictScaleDown":false}}
	// 201
	// 422
	// launchSpec.resourceLimits.maxInstanceCount FieldValueForbidden
	// launchSpec.tags[0].tagKey FieldValueRequired
}

// Palette's SDK writes null for each list that is not set, so the organisation's taints stay.
func Example_palette() {
	post("/palette", `{"poolConfig": {"name": "web", "size": 4, "taints": null}}`)
	post("/palette", `{"poolConfig": {"name": "web", "size": 500, "taints": [{"key": "gpu", "effect": "Never"}]}}`)
	// Output:
	// sent {"cloudConfig":{"amiType":"AL2023_x86_64_STANDARD","azs":["eu-west-1a"],"capacityType":"on-demand","instanceType":"m6i.large","rootDeviceSize":60},"poolConfig":{"labels":["worker"],"machinePoolProperties":{"archType":"amd64"},"maxSize":6,"minSize":2,"name":"web","size":4,"skipK8sUpgrade":"disabled","taints":[{"effect":"PreferNoSchedule","key":"managed"}],"updateStrategy":{"type":"RollingUpdateScaleOut"}}}
	// 201
	// 422
	// poolConfig.size FieldValueForbidden
	// poolConfig.taints[0].effect FieldValueNotSupported
}

func TestWhatGoesWrongOutsideTheModel(t *testing.T) {
	down := func(context.Context, []byte) error { return errors.New("the token s3cret has expired") }
	for body, want := range map[string]int{
		`{"disk_size_in_gib": 80}`:  http.StatusBadGateway,
		`{"disk_size_in_gib": 080}`: http.StatusUnprocessableEntity,
		strings.Repeat(" ", 2<<20):  http.StatusBadRequest,
	} {
		if answer := serve(down, "/qovery", body); answer.Code != want || strings.Contains(answer.Body.String(), "s3cret") {
			t.Errorf("%.30q: got %d %s, want %d", body, answer.Code, answer.Body, want)
		}
	}
}
