package command

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/scheduling/fit"
)

var fitCommand = cli.Command{
	Name: "fit", Arguments: "[--catalog FILE] [--zones A,B] [--exclude PATTERN] FILE...",
	Summary:  "tell which nodes each workload gets, and if none, why",
	Formats:  []string{"text", "json"},
	Examples: []string{"pools/ app.yaml", "--zones eu-west-1a,eu-west-1b --catalog types.json -o json ."},
	Define: func(s *cli.Session, flags *pflag.FlagSet) func([]string) error {
		var zones []string
		flags.Func("zones", "the `zones` in which nodes can start, with commas; by default any will do", func(text string) error {
			for zone := range strings.SplitSeq(text, ",") {
				zones = append(zones, strings.TrimSpace(zone))
			}
			return nil
		})
		s.DefineCatalog(flags)
		s.DefineWalk(flags)
		return func(files []string) error { return runFit(s, files, zones) }
	},
}

func runFit(s *cli.Session, files, zones []string) error {
	if len(files) == 0 {
		return output.Usagef("give the files or directories of the pools and the workloads; see nodespec fit --help")
	}
	set, err := s.Input.Load(files, nil)
	if err != nil {
		return err
	}
	results, err := fit.Answers(set, s.Input.Catalog(), zones)
	if _, isArgument := err.(nodespec.Findings); isArgument { //nolint:errorlint // a document's findings are wrapped, with its file
		return output.Usage(err)
	} else if err != nil {
		return err
	}
	said, namesakes := map[string]bool{}, map[[2]string]int{}
	nameOf := func(r fit.Result) [2]string { return [2]string{r.Answer.Kind, r.Answer.Name} }
	for _, result := range results {
		namesakes[nameOf(result)]++
	}
	for _, result := range results {
		if result.Err == nil {
			err = printAnswer(s, result, namesakes[nameOf(result)] > 1)
		} else if !said[result.Err.Error()] { // one fault of the pools is that of many workloads
			said[result.Err.Error()] = true
			s.Fail(result.Err)
		}
		if err != nil {
			return err
		}
	}
	s.Skipped("skipped", unreadByFit(set, results))
	if len(results) == 0 {
		return output.Usagef("there is no workload: give a Pod, Deployment, ReplicaSet, StatefulSet, Job or CronJob")
	}
	return nil
}

// unreadByFit leaves out the workloads and the DaemonSets, which no kind models and fit reads.
func unreadByFit(set *nodespec.Set, results []fit.Result) []nodespec.Skipped {
	read := map[string]bool{}
	key := func(file string, line int, kind string) string {
		return fmt.Sprint(path.Clean(file), ":", line, ":", kind)
	}
	for _, r := range results {
		read[key(r.Object.File, r.Object.Line, r.Object.KubernetesKind)] = true
	}
	return slices.DeleteFunc(set.Skipped(), func(each nodespec.Skipped) bool {
		return each.Type == "DaemonSet" && each.Cause == nodespec.SkipOtherKind || read[key(each.File, each.Line, each.Type)]
	})
}

// answerLine is the JSON line for one workload. A warning's path is a part of its message.
type answerLine struct {
	fit.Answer
	Warnings []answerWarning `json:"warnings"`
}

type answerWarning struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func printAnswer(s *cli.Session, result fit.Result, withPlace bool) error {
	a, place := result.Answer, ""
	if withPlace {
		place = fmt.Sprintf(" in %s:%d", result.Object.File, result.Object.Line)
	}
	if !a.Fits() {
		s.Raise(output.StatusRefused)
	}
	if s.Format == "json" {
		line := answerLine{a, []answerWarning{}}
		for _, w := range a.Warnings {
			line.Warnings = append(line.Warnings, answerWarning{w.Code, strings.TrimPrefix(w.Path+": "+w.Message, ": ")})
		}
		return output.JSON(s.Stdout, line)
	}
	fmt.Fprintln(s.Stdout, output.Printable(fmt.Sprintf("%s %q%s: %s", a.Kind, a.Name, place, outcomeOf(a))))
	for _, n := range a.Nodes {
		line := fmt.Sprintf("%s: %s with %s", n.Pool, output.Counted(int(n.Count), "node"), output.Counted(int(n.Pods), "pod"))
		if n.Count > 1 {
			line += " each"
		}
		if len(n.InstanceTypes) > 0 {
			line += ", on " + output.SomeOf(n.InstanceTypes)
		}
		fmt.Fprintln(s.Stdout, output.Printable("  "+line))
	}
	for _, r := range a.Reasons {
		fmt.Fprintln(s.Stdout, output.Printable("  "+r.String()))
	}
	for _, w := range a.Warnings {
		fmt.Fprintln(s.Stdout, output.Printable("  warning: "+w.String()))
	}
	return nil
}

func outcomeOf(a fit.Answer) string {
	var nodes int64
	for _, n := range a.Nodes {
		nodes += n.Count
	}
	pods := output.Counted(int(a.Pods), "pod")
	switch a.Pending {
	case 0:
		return pods + " on " + output.Counted(int(nodes), "node")
	case a.Pods:
		return pods + " pending"
	}
	return fmt.Sprintf("%d of %s pending", a.Pending, pods)
}
