package main

import (
	"os"
	"strings"
	"testing"

	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// A required field would refuse a partial override, and a default would replace
// the layer below.
func TestNoModelRequiresOrDefaultsAField(t *testing.T) {
	data, err := os.ReadFile("internal/everything/test.nodespec.example.com_everythings.yaml")
	must(t, err)
	var crd apiextensions.CustomResourceDefinition
	must(t, yaml.UnmarshalStrict(data, &crd))

	fields := 0
	var walk func(path string, schema apiextensions.JSONSchemaProps)
	walk = func(path string, schema apiextensions.JSONSchemaProps) {
		if fields++; strings.HasSuffix(path, ".status.conditions") {
			return // Kubernetes's own type, and the server's to write
		}
		if len(schema.Required) > 0 || schema.Default != nil {
			t.Errorf("%s requires %v, and defaults to %v", path, schema.Required, schema.Default)
		}
		for name, inner := range schema.Properties {
			walk(path+"."+name, inner)
		}
		if schema.Items != nil {
			walk(path+"[]", *schema.Items.Schema)
		}
	}
	walk("spec", crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])
	if fields < 1000 {
		t.Errorf("the schema has only %d fields", fields)
	}
}
