package terraform

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
)

// howToShow ends each message about a file that is Terraform's, but no plan in JSON.
const howToShow = `run "terraform plan -out tfplan", and give nodespec what "terraform show -json tfplan" prints (tofu takes the same commands)`

const (
	isConfiguration = "this is Terraform's configuration, whose values only Terraform can work out; " + howToShow
	isState         = "this is Terraform's state, which holds no planned change; " + howToShow
	isLog           = `this is the log of "terraform plan -json", which holds no values; ` + howToShow
	isForPeople     = "this is a plan as Terraform prints it for people; " + howToShow
	isBinary        = `this is a plan in Terraform's binary form; give nodespec what "terraform show -json FILE" prints (or "tofu show -json FILE")`
	isWrapped       = "a wrapper has put its own lines around the plan; in GitHub Actions, give setup-terraform the input terraform_wrapper: false"
)

// sniffed is how much of a file's start tells what it is.
const sniffed = 64 << 10

var (
	configurationName = regexp.MustCompile(`\.(tf|tofu)(\.json)?$`)
	// Each of these matches at the start of a line, where YAML would need a key.
	starts = []struct {
		pattern *regexp.Regexp
		advice  string
	}{
		{regexp.MustCompile(`\A\[command\]\S*(terraform|tofu)`), isWrapped},
		{regexp.MustCompile(`(?m)^((resource|data) "[\w-]+" "[\w-]+"|(module|provider|variable|output) "[\w-]+"|terraform|locals) *\{`), isConfiguration},
		{regexp.MustCompile(`(?m)^(Terraform|OpenTofu) (used the selected providers|will perform the following actions)`), isForPeople},
	}
)

// IsConfiguration reports whether a file's name is that of Terraform's configuration.
func IsConfiguration(name string) bool { return configurationName.MatchString(name) }

// HowToCompare is the advice for a change of the configuration.
const HowToCompare = "only its plan tells: " + howToShow

// HoldsManifests reports whether a configuration names a resource that holds a Kubernetes object.
func HoldsManifests(configuration []byte) bool {
	return slices.ContainsFunc(manifests, func(r *Resource) bool { return bytes.Contains(configuration, []byte(`"`+r.Type+`"`)) })
}

// Advice says what to run instead, if a file is Terraform's but no plan in JSON. Else it is "".
func Advice(name string, data []byte) string {
	if IsConfiguration(name) || strings.HasSuffix(name, ".tfvars") {
		return isConfiguration
	}
	start := data[:min(len(data), sniffed)]
	if bytes.HasPrefix(start, []byte("PK\x03\x04")) && bytes.Contains(start, []byte("tfplan")) { // a zip archive
		return isBinary
	}
	for _, s := range starts {
		if s.pattern.Match(start) {
			return s.advice
		}
	}
	return ""
}
