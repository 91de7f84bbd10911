// Package migrate turns a Spot Ocean cluster on AWS, with its launch specs, into
// Karpenter's NodePools and EC2NodeClasses.
//
// Nothing is lost in silence. Each input that is set is carried over, or is
// named in a warning that says what to do instead. The warnings have these codes:
//
//   - not-carried: Karpenter has no place for the input.
//   - approximate: it was carried to a setting that means nearly the same.
//   - assumed: Karpenter needs a value that Ocean does not have.
//   - new-behaviour: Karpenter does something that Ocean did not.
//   - not-known: Pulumi or Terraform has yet to work the value out.
//
// A result's own warnings are passed on too, with their codes.
//
// The mapping rests on reading Spot's reference and Karpenter's source. Neither
// vendor publishes one, so read the result before you apply it.
package migrate
