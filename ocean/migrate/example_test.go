package migrate_test

import (
	"fmt"
	"log"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/karpenter"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/ocean/migrate"
)

func ExampleToKarpenter() {
	cluster := &ocean.AWSCluster{Name: "prod", SecurityGroups: []string{"sg-1a2b"}, KeyName: "admin"}
	cluster.ImageID, cluster.SubnetIDs, cluster.IAMInstanceProfile = "ami-1a2b", []string{"subnet-1a2b"}, "nodes"
	specs := []*ocean.AWSLaunchSpec{{OceanID: "o-1a2b", Name: "web", InstanceTypes: []string{"m6i.large"}}}

	groups, warnings, err := migrate.ToKarpenter(cluster, specs, migrate.Options{AMIFamily: karpenter.AMIFamilyAL2})
	if err != nil {
		log.Fatal(err)
	}
	for _, group := range groups {
		fmt.Println(group.NodePool.Name, group.NodeClass.Spec.AMISelectorTerms[0].ID)
	}
	for _, w := range warnings {
		if w.Code == "not-carried" {
			fmt.Println(w.Path)
		}
	}
	// Output:
	// web ami-1a2b
	// prod ami-1a2b
	// cluster.keyName
	// launchSpecs[0].oceanId
}

func ExampleSetToKarpenter() {
	reader, err := nodespec.NewReader(nodespec.ReadOptions{}, ocean.System())
	if err != nil {
		log.Fatal(err)
	}
	set := reader.Read(nodespec.File{Name: "cluster.yaml", Data: []byte(`name: prod
imageId: ami-1a2b
subnetIds: [subnet-1a2b]
securityGroups: [sg-1a2b]
keyName: admin
useAsTemplateOnly: false
`)})
	groups, results, err := migrate.SetToKarpenter(set, migrate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(groups[0].NodePool.Name)
	for _, w := range results[0].Report.Warnings {
		if w.Code == "not-carried" {
			fmt.Println(results[0].Object.File, w.Line, w.Path)
		}
	}
	// Output:
	// prod
	// cluster.yaml 5 keyName
}
