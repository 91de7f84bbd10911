package karpenter

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/nodespec/nodespec/internal/plan"
)

// kubeletFields is KubeletConfiguration without its JSON methods.
type kubeletFields KubeletConfiguration

func hasOwnField(name string) bool { return plan.For[KubeletConfiguration]().Field(name) != nil }

func isNull(value json.RawMessage) bool {
	return len(value) == 0 || string(bytes.TrimSpace(value)) == "null"
}

// MarshalJSON writes the fields and the entries of Other as one object.
func (k KubeletConfiguration) MarshalJSON() ([]byte, error) {
	data, err := json.Marshal(kubeletFields(k))
	if err != nil || len(k.Other) == 0 {
		return data, err
	}
	members := make(map[string]json.RawMessage, len(k.Other))
	for name, value := range k.Other {
		members[name] = value
	}
	if err := json.Unmarshal(data, &members); err != nil {
		return nil, err
	}
	return json.Marshal(members)
}

// UnmarshalJSON puts into Other each member that has no field, or does not fit
// its field's type. The API server stores those too, and one such class must
// not keep a client from listing them all. Validate reports them.
func (k *KubeletConfiguration) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	for name, value := range members {
		if k.setField(name, value) {
			continue
		}
		if k.Other == nil {
			k.Other = map[string]json.RawMessage{}
		}
		k.Other[name] = value
	}
	return nil
}

// setField reports whether there is a field of that name that takes the value.
func (k *KubeletConfiguration) setField(name string, value json.RawMessage) bool {
	f := plan.For[KubeletConfiguration]().Field(name)
	if f == nil {
		return false
	}
	decoded := reflect.New(f.Type.Go)
	if json.Unmarshal(value, decoded.Interface()) != nil {
		return false
	}
	f.In(reflect.ValueOf(k).Elem()).Set(decoded.Elem())
	return true
}
