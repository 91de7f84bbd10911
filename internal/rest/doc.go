// Package rest converts between a model and a body of Spot's REST API. One
// table of paths drives both directions.
//
// A table lists only what differs. An input without a row keeps its JSON name,
// inside the REST object of its parent.
//
//	var nodeREST = rest.NewTable[Node, nodespec.Warning]("node", rest.Rows{
//		{Input: "minSize", REST: "capacity.minimum"},
//		{Input: "deletes", REST: rest.Nowhere},
//		{Input: "strategies", REST: "strategy", One: true},
//		{REST: "compute.launchSpecification", Rows: rest.Rows{
//			{Input: "imageId"},
//			{Input: "userData", As: rest.Base64},
//			{Input: "tags", Rows: rest.Rows{{Input: "key", REST: "tagKey"}}},
//		}},
//	})
//
//	func (n *Node) MarshalREST() ([]byte, []nodespec.Warning, error) { return nodeREST.Marshal(n) }
//
//	func (n *Node) UnmarshalREST(data []byte) ([]nodespec.Warning, error) {
//		return nodeREST.Unmarshal(data, n)
//	}
//
// A number that its field's tag reads as "not set" is left out. An input that a
// lacks tag above it names has no place, whatever its row says, so resources
// that share a type can share its rows.
//
// What one side holds and the other cannot is a warning. A value of the wrong
// type is an error. No message repeats a value, so none can leak a secret.
//
// Package resttest holds the laws that every table must obey.
package rest
