package main

import (
	"flag"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/scheduling/fit"
	"github.com/nodespec/nodespec/scheduling/fit/ec2"
)

var fitCommand = command{
	name: "fit", arguments: "[--catalog FILE] [--zones A,B] [--exclude PATTERN] FILE...",
	summary:  "tell which nodes each workload gets, and if none, why",
	formats:  []string{"text", "json"},
	examples: []string{"pools/ app.yaml", "--zones eu-west-1a,eu-west-1b --catalog types.json -o json ."},
	define: func(s *session, flags *flag.FlagSet) func([]string) error {
		var zones []string
		flags.Func("zones", "the `zones` in which nodes can start, with commas; by default any will do", func(text string) error {
			for zone := range strings.SplitSeq(text, ",") {
				zones = append(zones, strings.TrimSpace(zone))
			}
			return nil
		})
		s.defineCatalog(flags)
		s.defineWalk(flags)
		return func(files []string) error { return s.fit(files, zones) }
	},
}

func (s *session) defineCatalog(flags *flag.FlagSet) {
	flags.StringVar(&s.catalogFile, "catalog", "", "the `file` of instance types that aws ec2 describe-instance-types printed; by default the table of "+ec2.Date())
}

// readCatalog reads the file of --catalog, if one was given.
func (s *session) readCatalog() error {
	if s.catalogFile == "" {
		return nil
	}
	data, err := s.read(s.catalogFile)
	if err != nil {
		return err
	}
	if s.givenCatalog, err = fit.ReadCatalog(data); err != nil {
		return blame(s.catalogFile, usageError{err})
	}
	return nil
}

func (s *session) catalog() *fit.Catalog {
	if s.givenCatalog != nil {
		return s.givenCatalog
	}
	return ec2.Catalog()
}

func (s *session) fit(files, zones []string) error {
	if len(files) == 0 {
		return usagef("give the files or directories of the pools and the workloads; see nodespec fit --help")
	}
	set, err := s.load(files, nil)
	if err != nil {
		return err
	}
	results, err := fit.Answers(set, s.catalog(), zones)
	if _, isArgument := err.(nodespec.Findings); isArgument { //nolint:errorlint // a document's findings are wrapped, with its file
		return usageError{err}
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
			err = s.printAnswer(result, namesakes[nameOf(result)] > 1)
		} else if !said[result.Err.Error()] { // one fault of the pools is that of many workloads
			said[result.Err.Error()] = true
			s.fail(result.Err)
		}
		if err != nil {
			return err
		}
	}
	s.printSkipped("skipped", unreadByFit(set, results))
	if len(results) == 0 {
		return usagef("there is no workload: give a Pod, Deployment, ReplicaSet, StatefulSet, Job or CronJob")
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

func (s *session) printAnswer(result fit.Result, withPlace bool) error {
	a, place := result.Answer, ""
	if withPlace {
		place = fmt.Sprintf(" in %s:%d", result.Object.File, result.Object.Line)
	}
	if !a.Fits() {
		s.raise(statusRefused)
	}
	if s.format == "json" {
		line := answerLine{a, []answerWarning{}}
		for _, w := range a.Warnings {
			line.Warnings = append(line.Warnings, answerWarning{w.Code, strings.TrimPrefix(w.Path+": "+w.Message, ": ")})
		}
		return printJSON(s.stdout, line)
	}
	fmt.Fprintln(s.stdout, printable(fmt.Sprintf("%s %q%s: %s", a.Kind, a.Name, place, outcomeOf(a))))
	for _, n := range a.Nodes {
		line := fmt.Sprintf("%s: %s with %s", n.Pool, counted(int(n.Count), "node"), counted(int(n.Pods), "pod"))
		if n.Count > 1 {
			line += " each"
		}
		if len(n.InstanceTypes) > 0 {
			line += ", on " + someOf(n.InstanceTypes)
		}
		fmt.Fprintln(s.stdout, printable("  "+line))
	}
	for _, r := range a.Reasons {
		fmt.Fprintln(s.stdout, printable("  "+r.String()))
	}
	for _, w := range a.Warnings {
		fmt.Fprintln(s.stdout, printable("  warning: "+w.String()))
	}
	return nil
}

func outcomeOf(a fit.Answer) string {
	var nodes int64
	for _, n := range a.Nodes {
		nodes += n.Count
	}
	pods := counted(int(a.Pods), "pod")
	switch a.Pending {
	case 0:
		return pods + " on " + counted(int(nodes), "node")
	case a.Pods:
		return pods + " pending"
	}
	return fmt.Sprintf("%d of %s pending", a.Pending, pods)
}
