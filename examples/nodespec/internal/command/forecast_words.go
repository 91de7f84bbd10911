package command

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/karpenter/forecast"
)

const momentLayout = "Mon 2006-01-02 15:04 UTC"

func outcomeOfPools(pools ...forecast.Pool) string {
	var nodes, pods, left int
	verbs := map[bool]bool{} // by whether a pool with a roll is deleted
	for _, p := range pools {
		if nodes += len(p.Nodes); p.Roll != nil {
			pods, left, verbs[p.Deleted] = pods+p.Roll.Pods, left+p.Roll.Left, true
		}
	}
	verb := "replaced"
	if verbs[true] {
		verb = agree(len(verbs), "deleted", "replaced or deleted")
	}
	going, outcome := countNodes(pools, goes), "no node is "+verb
	if going > 0 {
		outcome = fmt.Sprintf("%d of %s %s %s", going, output.Counted(nodes, "node"), agree(going, "is", "are"), verb)
	}
	if countNodes(pools, func(n forecast.Node) bool { return n.Unsure && goes(n) && n.Cause != forecast.CauseDeleted }) > 0 {
		outcome = "at most " + outcome
	}
	if pods > 0 {
		outcome += fmt.Sprintf(", and %s %s", output.Counted(pods, "pod"), agree(pods, "moves", "move"))
	}
	if left > 0 {
		outcome += fmt.Sprintf("; %d that should go %s held up", left, agree(left, "is", "are"))
	}
	if deleting := countNodes(pools, func(n forecast.Node) bool { return n.Deleting }); deleting > 0 {
		outcome += fmt.Sprintf("; %d %s being deleted already", deleting, agree(deleting, "is", "are"))
	}
	return outcome
}

func agree(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

func causesOf(nodes []forecast.Node) string {
	counts, underWay := map[string]int{}, 0
	for _, n := range nodes {
		if n.Cause != "" {
			counts[n.Detail]++
		}
		if n.UnderWay {
			underWay++
		}
	}
	if underWay > 0 {
		return fmt.Sprintf("%s; under way already for %s", commonestFirst(counts), output.Counted(underWay, "node"))
	}
	return commonestFirst(counts)
}

func timingOf(pools []forecast.Pool, at time.Time) string {
	pools = slices.DeleteFunc(slices.Clone(pools), func(p forecast.Pool) bool { return p.Roll == nil || p.Roll.Waves == 0 })
	if len(pools) == 0 {
		return ""
	}
	first := slices.MinFunc(pools, func(a, b forecast.Pool) int { return a.Roll.Start.Compare(b.Roll.Start) })
	last := slices.MaxFunc(pools, func(a, b forecast.Pool) int { return a.Roll.End.Compare(b.Roll.End) })
	start, length := "from "+first.Roll.Start.Format(momentLayout), roughly(last.Roll.End.Sub(first.Roll.Start))
	if first.Roll.Start.After(at) && first.Allowed == 0 {
		start += ", when the budget opens"
	}
	if len(pools) > 1 {
		return fmt.Sprintf("%s: about %s, until the last pool is done", start, length)
	}
	waves, widest := first.Roll.Waves, 0
	for _, wave := range first.Roll.Steps {
		widest = max(widest, wave.Value)
	}
	return fmt.Sprintf("%s: %s of %s%d, about %s", start, output.Counted(waves, "wave"), agree(min(waves, widest), "", "up to "), widest, length)
}

// roughly gives a length in its two largest units.
func roughly(d time.Duration) string {
	switch minutes := int(d.Round(time.Minute).Minutes()); {
	case d < time.Minute:
		return d.String()
	case minutes < 60:
		return fmt.Sprintf("%dm", minutes)
	case minutes < 48*60:
		return strings.TrimSuffix(fmt.Sprintf("%dh %dm", minutes/60, minutes%60), " 0m")
	default:
		return strings.TrimSuffix(fmt.Sprintf("%dd %dh", minutes/(24*60), minutes/60%24), " 0h")
	}
}
