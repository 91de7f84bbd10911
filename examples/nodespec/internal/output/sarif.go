package output

import (
	"cmp"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
)

// The part of SARIF 2.1.0 that a list of findings needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// sarifError is the rule of an error that names none.
const sarifError = "invalid"

// sarifEscapes keeps a user's text from making a link, as in [text](target), or a placeholder, as in {0}.
var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

// SARIF writes the findings as one log.
func SARIF(w io.Writer, findings []nodespec.FileFinding) error {
	run := sarifRun{Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name = "nodespec"
	for _, code := range nodespec.WarningCodes() {
		driver.Rules = append(driver.Rules, sarifRule{code.Code, sarifText{code.Summary}})
	}
	for _, f := range findings {
		rule := cmp.Or(f.Code, f.Rule, sarifError)
		if !slices.ContainsFunc(driver.Rules, func(r sarifRule) bool { return r.ID == rule }) {
			driver.Rules = append(driver.Rules, sarifRule{rule, sarifText{"The real system refuses the document, or can never carry it out."}})
		}
		uri := url.URL{Path: path.Clean(f.File)}
		if path.IsAbs(uri.Path) {
			uri.Scheme = "file"
		}
		var at sarifLocation
		at.Physical.Artifact.URI, at.Physical.Region.StartLine = uri.String(), max(f.Line, 1)
		text := sarifEscapes.Replace(nodespec.Finding{Path: f.Path, Message: f.Message}.String())
		run.Results = append(run.Results, sarifResult{rule, string(f.Severity()), sarifText{text}, []sarifLocation{at}})
	}
	return JSON(w, sarifLog{"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "2.1.0", []sarifRun{run}})
}
