package palette_test

import (
	"fmt"
	"log"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/palette"
)

func ExampleOpenStackMachinePool() {
	pool, err := nodespec.Decode[palette.OpenStackMachinePool]([]byte(`
name: control-plane
isControlPlane: true
size: 4
flavorConfig: {name: m2.large, memoryMiB: 16}
`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(nodespec.NewFindings(pool.Validate()))
	fmt.Println(pool.Lint()[0])
	// Output:
	// size: 4: a control plane must have 1, 3 or 5 nodes, since etcd needs a majority
	// flavorConfig.memoryMiB: 16 MiB is no node's memory; 8 GiB is 8192 (suspect-unit)
}

func ExampleOpenStackMachinePool_Diff() {
	old := &palette.OpenStackMachinePool{
		MachinePool:  palette.MachinePool{Name: "web", Size: new(int32(3))},
		FlavorConfig: &palette.OpenStackFlavorConfig{Name: "m2.large"},
	}
	updated := nodespec.Merge(old, &palette.OpenStackMachinePool{
		MachinePool: palette.MachinePool{Size: new(int32(5))},
		DiskGiB:     new(int32(120)),
	})
	for _, change := range updated.Diff(old) {
		fmt.Println(change.Path, change.Impact)
	}
	// Output:
	// size in-place
	// diskGiB roll
}

func ExampleMachinePool_NodeTaints() {
	pool := palette.MachinePool{IsControlPlane: new(true)}
	fmt.Println(pool.NodeTaints())
	pool.UseControlPlaneAsWorker = new(true)
	fmt.Println(pool.NodeTaints())
	// Output:
	// [node-role.kubernetes.io/control-plane:NoSchedule]
	// []
}

func ExampleMachinePool_NodeLabels() {
	pool := palette.MachinePool{Labels: []string{"worker"}, AdditionalLabels: map[string]string{"team": "web"}}
	fmt.Println(pool.NodeLabels())
	// Output: map[kubernetes.io/arch:amd64 team:web]
}

func ExampleValidatePools() {
	flavor := &palette.OpenStackFlavorConfig{Name: "m2.large"}
	pools := []palette.OpenStackMachinePool{
		{MachinePool: palette.MachinePool{Name: "main", IsControlPlane: new(true), Size: new(int32(3))}, FlavorConfig: flavor},
		{MachinePool: palette.MachinePool{Name: "main", Size: new(int32(2))}, FlavorConfig: flavor},
	}
	fmt.Println(nodespec.NewFindings(palette.ValidatePools(pools, nil)))
	// Output: machinePoolConfig[1].name: "main": may occur only once
}

type nutanixPool struct {
	palette.MachinePool `json:",inline"`
	Project             string `json:"project,omitempty"`
}

func (p *nutanixPool) DeepCopy() *nutanixPool { return nodespec.Merge(p) }

// The pool of another cloud embeds MachinePool, and gets its rules.
func ExampleMachinePool() {
	pool, err := nodespec.Decode[nutanixPool]([]byte(`{name: all, isControlPlane: true, size: 1, project: shop}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pool.DeepCopy().Project)
	fmt.Println(nodespec.NewFindings(palette.ValidatePools([]nutanixPool{*pool}, nil)))
	// Output:
	// shop
	// machinePoolConfig: required: workloads have nowhere to run; give a worker pool a size or a maxSize, or set useControlPlaneAsWorker on the control plane
}

func ExampleEKSMachinePool() {
	pool := palette.EKSMachinePool{
		MachinePool: palette.MachinePool{Name: "web", Size: new(int32(2))},
		EC2Machines: palette.EC2Machines{InstanceType: "m7i.large", SubnetIDs: map[string]string{"eu-west-1a": "subnet-0a1b"}},
	}
	fmt.Println(len(palette.ValidatePools([]palette.EKSMachinePool{pool}, nil))) // EKS runs the control plane
	body, _, err := pool.MarshalREST()
	fmt.Println(string(body), err)
	// Output:
	// 0
	// {"cloudConfig":{"instanceType":"m7i.large","subnets":[{"az":"eu-west-1a","id":"subnet-0a1b"}]},"poolConfig":{"labels":[],"name":"web","size":2}} <nil>
}

func ExampleOpenStackMachinePool_MarshalREST() {
	pool := palette.OpenStackMachinePool{
		MachinePool:  palette.MachinePool{Name: "workers", Size: new(int32(2)), Labels: []string{"worker"}},
		FlavorConfig: &palette.OpenStackFlavorConfig{Name: "m1.large"},
	}
	body, _, err := pool.MarshalREST()
	fmt.Println(string(body), err)
	// Output: {"cloudConfig":{"flavorConfig":{"name":"m1.large"}},"poolConfig":{"labels":["worker"],"name":"workers","size":2}} <nil>
}

func ExampleOpenStackMachinePool_UnmarshalREST() {
	var pool palette.OpenStackMachinePool
	_, err := pool.UnmarshalREST([]byte(`{"cloudConfig": {"flavorConfig": {"name": "m1.large"}}, "poolConfig": {"name": "workers", "size": 2}}`))
	fmt.Println(pool.Name, *pool.Size, pool.FlavorConfig.Name, err)
	// Output: workers 2 m1.large <nil>
}
