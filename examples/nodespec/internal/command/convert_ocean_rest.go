package command

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/examples/nodespec/internal/cli"
	"github.com/nodespec/nodespec/examples/nodespec/internal/output"
	"github.com/nodespec/nodespec/ocean"
	"github.com/nodespec/nodespec/ocean/migrate"
)

// bodies is one cluster and its launch specs, as Spot's API gave them.
type bodies struct {
	cluster   *ocean.AWSCluster
	clusterID string
	specs     []*ocean.AWSLaunchSpec
	files     map[string]string // by the start of a finding's path
}

// restItem holds what tells the forms of a body apart.
type restItem struct {
	Response   *struct{ Items []json.RawMessage }
	LaunchSpec json.RawMessage
	ID         string
	OceanID    string
}

func migrateBodies(s *cli.Session, files []string, options migrate.Options) ([]migrate.Group, error) {
	b := bodies{files: map[string]string{}}
	for _, file := range s.Input.Expand(files) {
		if err := readBodies(s, &b, file.Name); err != nil {
			return nil, output.Blame(file.Name, err)
		}
	}
	if len(b.files) == 0 {
		return nil, output.Usagef("the files hold no cluster or launch spec")
	}
	for i, spec := range b.specs {
		if b.clusterID != "" && spec.OceanID != "" && spec.OceanID != b.clusterID {
			return nil, output.Blame(b.files[specSide(i)], fmt.Errorf("the launch spec %q belongs to %q, and the cluster is %q", spec.Name, spec.OceanID, b.clusterID))
		}
	}
	b.fillValues()
	groups, warnings, err := migrate.ToKarpenter(b.cluster, b.specs, options)
	findings := output.AsFindings(warnings)
	if err != nil {
		findings = output.FindingsIn(err)
		s.Raise(output.StatusRefused)
	}
	for _, f := range findings {
		side, _, _ := strings.Cut(f.Path, ".")
		output.Findings(s.Stderr, cmp.Or(b.files[side], "nodespec"), nodespec.Findings{f})
	}
	return groups, nil
}

func specSide(i int) string { return fmt.Sprintf("launchSpecs[%d]", i) }

func readBodies(s *cli.Session, b *bodies, file string) error {
	data, err := s.Input.Read(file)
	if err != nil {
		return err
	}
	for doc, err := range nodespec.Split(data) {
		if err == nil {
			data, err = doc.MarshalJSON()
		}
		if err != nil {
			return err
		}
		items := []json.RawMessage{data}
		if response := sniff(data).Response; response != nil {
			items = response.Items // a list of launch specs has many
		}
		for _, item := range items {
			warnings, err := b.add(item, file)
			if err != nil {
				return withoutLines(err)
			}
			output.Findings(s.Stderr, file, output.AsFindings(slices.DeleteFunc(warnings, func(w nodespec.Warning) bool { return w.Code == "server-owned" })))
		}
	}
	return nil
}

// sniff leaves a body's faults to UnmarshalREST, which words them.
func sniff(data []byte) (item restItem) {
	_ = json.Unmarshal(data, &item)
	return item
}

func (b *bodies) add(data json.RawMessage, file string) ([]nodespec.Warning, error) {
	item := sniff(data)
	if item.LaunchSpec != nil || item.OceanID != "" {
		spec := new(ocean.AWSLaunchSpec)
		b.files[specSide(len(b.specs))], b.specs = file, append(b.specs, spec)
		return spec.UnmarshalREST(data)
	}
	if b.cluster != nil {
		return nil, errors.New("this is a second cluster, or a launch spec without its oceanId; convert one cluster at a time")
	}
	b.cluster, b.clusterID, b.files["cluster"] = new(ocean.AWSCluster), item.ID, file
	return b.cluster.UnmarshalREST(data)
}

// fillValues gives "" to the labels, taints and tags that have no value. REST allows that, and the provider does not.
func (b *bodies) fillValues() {
	fill := func(value **string) { *value = cmp.Or(*value, new("")) }
	for i := 0; b.cluster != nil && i < len(b.cluster.Tags); i++ {
		fill(&b.cluster.Tags[i].Value)
	}
	for _, spec := range b.specs {
		for i := range spec.Labels {
			fill(&spec.Labels[i].Value)
		}
		for i := range spec.Taints {
			fill(&spec.Taints[i].Value)
		}
		for i := range spec.Tags {
			fill(&spec.Tags[i].Value)
		}
	}
}
