package karpenter

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/rest"
	"github.com/nodespec/nodespec/internal/rules"
)

// MarshalREST returns the parameters as Qovery's API and its Go client take them, to create
// or to update a cluster. It adds the keys that a request must have: max_gpu, and those of a
// consolidation that is switched off. Any other required value that is missing is an
// error. It validates no further.
func (q *QoveryParameters) MarshalREST() ([]byte, []nodespec.Warning, error) {
	missing := slices.DeleteFunc(q.Validate(), func(err *field.Error) bool { return err.Type != field.ErrorTypeRequired })
	if len(missing) > 0 {
		return nil, nil, rules.Error(missing)
	}
	return qoveryREST.Marshal(q)
}

// UnmarshalREST replaces the parameters with those in JSON from Qovery's API: the value of a
// cluster's Karpenter feature. The warnings name the fields that the model lacks; to keep those,
// use [nodespec.DecodeLive]. A value of the wrong type is an error, and leaves the parameters as they were.
func (q *QoveryParameters) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
	return qoveryREST.Unmarshal(data, q)
}

// RESTSpelling lets a layer be read as a body of Qovery's API. There null removes a value, but
// says nothing of a list, since Qovery's client writes it for a list that is not set.
func (*QoveryParameters) RESTSpelling() nodespec.Spelling[QoveryParameters] { return qoveryREST }

var (
	qoveryLimitsRow = rest.Row{Input: "limits", Rows: rest.Rows{{Input: "max_gpu", Otherwise: 0}}}
	// Qovery's console sends these empty values for a window that is switched off.
	qoveryWindowRow = rest.Row{Input: "consolidation", Rows: rest.Rows{
		{Input: "days", Otherwise: []string{}, As: rest.OneOf("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")},
		{Input: "start_time", Otherwise: ""},
		{Input: "duration", Otherwise: ""},
	}}
	qoveryREST = rest.NewVerbatimTable[QoveryParameters](rest.Rows{{Input: qoveryPools, Rows: rest.Rows{
		{Input: "default_override", Rows: rest.Rows{qoveryLimitsRow}},
		{Input: "stable_override", Rows: rest.Rows{qoveryLimitsRow, qoveryWindowRow}},
		{Input: "gpu_override", Rows: rest.Rows{qoveryLimitsRow, qoveryWindowRow}},
		{Input: "cronjob_override", Rows: rest.Rows{qoveryLimitsRow, qoveryWindowRow}},
	}}})
)
