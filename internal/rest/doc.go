// Package rest converts between a model and a body of a vendor's REST API. One
// table of paths drives both directions. Reading is a dialect: it turns the
// body's tree into the plain one, and leaves types and values to the decoder.
//
// A table lists only what differs. An input without a row keeps its JSON name,
// inside the REST object of its parent. The tests show a table with every kind of row.
//
// A number that its field's tag reads as "not set" is left out. An input that a
// resource lacks has no place, whatever its row says, so resources that share a
// type can share its rows.
//
// What one side holds and the other cannot is a warning, and so is a value that
// would not be written back as it was read. A value of the wrong type is an
// error. No message repeats a text, so none can leak a secret.
package rest
