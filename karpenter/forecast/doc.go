// Package forecast tells what a change of Karpenter's pools and classes does to a
// running cluster, before it is applied: which nodes are replaced, when, and what
// holds them up. Give [Of] a [Question].
//
// It follows Karpenter 1.14.1, and places pods with package fit. It takes the
// cluster as standing still, so it foresees no consolidation, spot interruption,
// lack of stock or new release behind an image's alias.
//
// [System] has the warnings that files alone can give about a roll.
package forecast
