package karpenter

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// BudgetNodes is a budget's size as it was typed: a number of nodes such as
// "5", or a percentage such as "10%".
type BudgetNodes string

// Canonical returns one spelling for equal sizes, and the text itself if it
// does not parse.
func (n BudgetNodes) Canonical() string {
	size, err := n.parse()
	switch {
	case err != nil || size.huge:
		return string(n)
	case size.percent && size.count > 0:
		return strconv.Itoa(size.count) + "%"
	}
	return strconv.Itoa(size.count)
}

type budgetSize struct {
	count   int
	percent bool
	huge    bool // the schema takes it, but Karpenter holds it in 32 bits
}

var (
	errBudgetNodes    = errors.New("must be a whole number of nodes, or a whole percentage from 0% to 100%")
	errBudgetOverflow = errors.New("is more than Karpenter can read, so all disruption would stop; write 100%")
)

func (n BudgetNodes) parse() (budgetSize, error) {
	if n == "" {
		n = defaultBudgetNodes
	}
	digits, percent := strings.CutSuffix(string(n), "%")
	if digits == "" || strings.Trim(digits, "0123456789") != "" || percent && len(digits) > 2 && digits != "100" {
		return budgetSize{}, errBudgetNodes
	}
	count, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return budgetSize{}, errBudgetOverflow
	}
	return budgetSize{count: int(min(count, math.MaxInt32)), percent: percent, huge: count > math.MaxInt32}, nil
}

// of returns how many of a pool's nodes the size stands for.
func (s budgetSize) of(nodes int) int {
	if s.percent {
		return int(math.Ceil(float64(s.count) * float64(nodes) / 100))
	}
	return s.count
}

// within reports whether s lets no more nodes go than other, in a pool of any size.
func (s budgetSize) within(other budgetSize) bool {
	switch {
	case s.percent == other.percent || s.count == 0:
		return s.count <= other.count
	case other.percent: // a percentage rounds up to one node, and 100% is all
		return other.count == 100 || s.count == 1 && other.count > 0
	}
	return false
}
