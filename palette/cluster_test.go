package palette_test

import (
	"fmt"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/testkit/laws"
	"github.com/nodespec/nodespec/palette"
)

func TestValidatePools(t *testing.T) {
	type pools = []palette.OpenStackMachinePool
	plane := func(edit string) palette.OpenStackMachinePool { return *laws.Edit(t, controlPlane(t), edit) }
	worker := func(edit string) palette.OpenStackMachinePool { return *laws.Edit(t, workers(t), edit) }
	for name, r := range map[string]struct {
		pools pools
		want  string
	}{
		"ordinary":             {pools{plane(""), worker("")}, ""},
		"one pool for all":     {pools{plane("useControlPlaneAsWorker: true")}, ""},
		"scales up from zero":  {pools{plane(""), worker("{size: 0, minSize: 0}")}, ""},
		"no pools":             {nil, "pools Required, pools Required"},
		"no control plane":     {pools{worker("")}, "pools Required"},
		"no workers":           {pools{plane("")}, "pools Required"},
		"workers without size": {pools{plane(""), worker("{size: 0, minSize: 0, maxSize: 0}")}, "pools Required"},
		"empty control plane":  {pools{plane("size: 0"), worker("")}, "pools[0].size Required"},
		"two control planes":   {pools{plane(""), worker(""), plane("name: b")}, "pools[2].isControlPlane Invalid"},
		"one name twice":       {pools{plane(""), worker(""), worker("")}, "pools[2].name Duplicate"},
		"no names":             {pools{plane("name: null"), worker("name: null")}, "pools[0].name Required, pools[1].name Required"},
		"a pool's own fault":   {pools{plane(""), worker("flavorConfig: null")}, "pools[1].flavorConfig Required"},
	} {
		if got := laws.Summary(palette.ValidatePools(r.pools, field.NewPath("pools")), nil, nil); got != r.want {
			t.Errorf("%s\ngot  %s\nwant %s", name, got, r.want)
		}
	}
}

func TestNodeTaintsAndLabels(t *testing.T) {
	const (
		role  = "node-role.kubernetes.io/control-plane"
		plane = " map[kubernetes.io/arch:amd64 " + role + ":]"
	)
	for _, r := range []row{
		{`{}`, "[] map[kubernetes.io/arch:amd64]"},
		{`{labels: [gpu], additionalLabels: {a: b}, machinePoolProperties: {archType: arm64}}`, "[] map[a:b kubernetes.io/arch:arm64]"},
		{`{isControlPlane: true, taints: [{key: a, effect: NoExecute}]}`, "[a:NoExecute " + role + ":NoSchedule]" + plane},
		{`{isControlPlane: true, taints: [{key: a, effect: NoExecute}], useControlPlaneAsWorker: true}`, "[a:NoExecute]" + plane},
		{`{isControlPlane: true, taints: [{key: ` + role + `, effect: NoSchedule}]}`, "[" + role + ":NoSchedule]" + plane},
	} {
		pool := laws.Parse[palette.MachinePool](t, r.edit)
		if got := fmt.Sprint(pool.NodeTaints(), pool.NodeLabels()); got != r.want {
			t.Errorf("%s\ngot  %s\nwant %s", r.edit, got, r.want)
		}
	}
}

func TestManagedClustersNeedNoControlPlane(t *testing.T) {
	const workers, hidden = `{name: a, size: 1, instanceType: b}`, `{name: cp-pool, isControlPlane: true, useControlPlaneAsWorker: true}`
	for _, r := range []struct{ got, want string }{
		{together[palette.EKSMachinePool](t, workers), ""},
		{together[palette.EKSMachinePool](t, hidden, workers), ""},
		{together[palette.EKSMachinePool](t, hidden), "machinePoolConfig Required"},
		{together[palette.AKSMachinePool](t, workers, workers), "machinePoolConfig[1].name Duplicate"},
		{together[palette.GKEMachinePool](t, workers), ""},
		{together[palette.GCPMachinePool](t, workers), "machinePoolConfig Required"},
		{together[palette.EdgeNativeMachinePool](t, `{name: a, isControlPlane: true, hosts: [{hostUid: a}]}`, `{name: b, hosts: [{hostUid: b}]}`), ""},
	} {
		if r.got != r.want {
			t.Errorf("got  %s\nwant %s", r.got, r.want)
		}
	}
}

func together[T any, P palette.Pool[T]](t *testing.T, texts ...string) string {
	var pools []T
	for _, text := range texts {
		pools = append(pools, *laws.Parse[T](t, text))
	}
	return laws.Summary(palette.ValidatePools[T, P](pools, nil), nil, nil)
}

func TestAPoolOfYourOwnInheritsNoPartialCopy(t *testing.T) {
	type yours struct {
		palette.MachinePool `json:",inline"`
		Racks               []string `json:"racks,omitzero"`
	}
	if method, ok := reflect.TypeFor[*yours]().MethodByName("DeepCopy"); ok {
		t.Errorf("it inherits %s", method.Type)
	}
	pool := laws.Parse[yours](t, `{name: a, labels: [b], racks: [c]}`)
	copied := nodespec.Merge(pool)
	pool.Labels[0], pool.Racks[0] = "changed", "changed"
	if got, want := asJSON(t, copied), `{"name":"a","labels":["b"],"racks":["c"]}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
