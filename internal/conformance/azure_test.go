package conformance

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	upstream "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/yaml"

	"github.com/nodespec/nodespec/karpenter"
)

var azureFolder = flag.String("azure", "", "the folder pkg/apis/crds of Azure/karpenter-provider-azure, to judge Azure's class and pool too")

const (
	azureGroup  = "karpenter.azure.com"
	linux       = "spec.linuxOSConfig"
	sysctls     = linux + ".sysctls"
	quotaPeriod = kubelet + ".cpuCFSQuotaPeriod"
	localDNS    = "spec.localDNS"
	vnetDNS     = localDNS + ".vnetDNSOverrides"
	kubeDNS     = localDNS + ".kubeDNSOverrides"
)

// azureServers returns none without -azure: no module that we build against holds Azure's CRDs.
func azureServers() []*server {
	if *azureFolder == "" {
		return nil
	}
	return []*server{aksClassServer(), azurePoolServer()}
}

// azureCRD returns the version that the server stores.
func azureCRD(file string) object {
	crd := parse[object](must(yaml.YAMLToJSON(must(os.ReadFile(filepath.Join(*azureFolder, file))))))
	versions := getList(crd, "spec.versions")
	return versions[slices.IndexFunc(versions, func(v any) bool { return get(v, "storage") == true })].(object)
}

var azurePoolServer = sync.OnceValue(func() *server {
	s := *upstreamServer().subject
	s.name = "NodePoolOnAzure"
	s.crd = func() object { return azureCRD("karpenter.sh_nodepools.yaml") }
	s.valid = generator.azurePool
	keys := azureKeyEdges()
	s.edges = slices.Concat(poolEdges, putting(templateLabels, keys, list{"a"}), varying(requirements, object{"operator": "Exists"}, "key", keys...))
	// We tell the cloud by the group, so Azure's rules on keys pass over a pool that names another.
	azureKey := regexp.MustCompile(`azure\.com|agentpool|storage|accelerator`)
	s.covers = func(pool object) bool {
		return get(pool, nodeClassRef+".group") == azureGroup || isNotAutoMode(pool) && !azureKey.Match(encode(list{get(pool, templateLabels), get(pool, requirements)}))
	}
	return newServer(&s, s.crd())
})

func (g generator) azurePool() object {
	pool := g.pool()
	set(pool, nodeClassRef+".group", azureGroup)
	set(pool, nodeClassRef+".kind", "AKSNodeClass")
	return pool
}

// azureKeyEdges has every key that the CRD's rules name, and keys near each.
func azureKeyEdges() list {
	keys := list{azureGroup, "kubernetes.azure.com", "azure.com/a", azureGroup + ".io/a", azureGroup + "/sku-hyperv-generation", "kubernetes.azure.com/agentpool"}
	quoted := regexp.MustCompile(`["']([a-z.]+/[\w-]+|[a-z]+)["']`)
	for _, rule := range getList(schemaAt(azureCRD("karpenter.sh_nodepools.yaml"), templateLabels), "x-kubernetes-validations") {
		for _, match := range quoted.FindAllStringSubmatch(get(rule, "rule").(string), -1) {
			keys = append(keys, match[1], match[1]+"s", "a."+match[1])
		}
	}
	return keys
}

func aksClassCRD() object { return azureCRD("karpenter.azure.com_aksnodeclasses.yaml") }

var aksClassServer = sync.OnceValue(func() *server {
	parts := aksParts(aksClassCRD())
	return newServer(&subject{
		group: azureGroup, kind: "AKSNodeClass", crd: aksClassCRD,
		controllerFaults: aksControllerFaults, controllerRefuses: func(stored object) bool { return len(aksControllerFaults(stored)) > 0 },
		controllerChecks: []string{"duration"}, redundant: redundantInAKSClass(),
		model: modelOf(func(_ karpenter.Release, class, old *karpenter.AKSNodeClass) field.ErrorList {
			return class.ValidateUpdate(old)
		}),
		respell: respellAKSClass, edges: aksEdges(aksClassCRD()), parts: parts,
		valid:  func(g generator) object { return g.aksClass(parts) },
		revise: func(g generator, class object) { g.reviseAKSClass(class, parts) },
		touch:  generator.touchAKSClass, canBeStored: hasDistinctZones,
	}, aksClassCRD())
})

// aksControllerFaults decodes the durations into the types that Azure's controller has for them.
func aksControllerFaults(stored object) []fault {
	var p prober
	p.decode(stored, quotaPeriod, new(metav1.Duration))
	for _, path := range []string{vnetDNS, kubeDNS} {
		for _, item := range getList(stored, path) {
			for _, name := range []string{"cacheDuration", "serveStaleDuration"} {
				p.check(path, "duration", list{name, get(item, name)}, json.Unmarshal(encode(object{name: get(item, name)}), new(map[string]*upstream.NillableDuration)))
			}
		}
	}
	return p.faults
}

// respellAKSClass gives a class without a spec the defaults of an empty one, which a Go value cannot tell from it.
func respellAKSClass(class object) any {
	spec := object{"imageFamily": "Ubuntu", "osDiskSizeGB": int64(128)}
	if class["spec"] != nil {
		spec = maps.Clone(getObject(class, "spec"))
	}
	return spec
}

// hasDistinctZones rules out the lists whose items the server cannot pair, and so has never let in.
func hasDistinctZones(class object) bool {
	for _, path := range []string{vnetDNS, kubeDNS} {
		seen := map[string]bool{}
		for _, item := range getList(class, path) {
			zone := fmt.Sprint(get(item, "zone"))
			if seen[zone] || get(item, "zone") == nil {
				return false
			}
			seen[zone] = true
		}
	}
	return true
}

func redundantInAKSClass() map[string]string {
	redundant := map[string]string{vnetDNS + ".* requires forwardDestination": "the CEL rules fail without it"}
	for _, path := range []string{vnetDNS, kubeDNS} {
		redundant[path+".* requires zone"] = "the CEL rules fail without it"
		redundant[path+".*.zone minLength"] = "the pattern asks for more"
	}
	walkSchema("spec", schemaAt(aksClassCRD(), "spec"), func(path string, schema object) {
		if schema["format"] != nil {
			redundant[path+" format"] = "the range, or Karpenter's type, asks for the same"
		}
	})
	return redundant
}
