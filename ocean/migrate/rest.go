package migrate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/nodespec/nodespec"
	"github.com/nodespec/nodespec/internal/code"
	"github.com/nodespec/nodespec/ocean"
)

// bodies is one cluster and its launch specs, as Spot's API gave them.
type bodies struct {
	cluster   *ocean.AWSCluster
	clusterID string
	specs     []*ocean.AWSLaunchSpec
	files     map[string]string // by the start of a finding's path
	findings  []nodespec.FileFinding
}

// restItem holds what tells the forms of a body apart.
type restItem struct {
	Response   *struct{ Items []json.RawMessage }
	LaunchSpec json.RawMessage
	ID         string
	OceanID    string
}

// RESTToKarpenter is [ToKarpenter] for the bodies or responses of Spot's API that some files hold: at most
// one cluster on AWS, and any number of its launch specs. Each finding is in the file that it is
// about. If one is an error, there are no groups. The error is for invalid options, or for files with no body.
func RESTToKarpenter(files []nodespec.File, options Options) ([]Group, []nodespec.FileFinding, error) {
	if errs := options.validate(); errs != nil {
		return nil, nil, nodespec.NewFindings(errs)
	}
	b := bodies{files: map[string]string{}}
	for _, file := range files {
		if err := b.read(file); err != nil {
			b.fail(err, func(nodespec.Finding) string { return file.Name })
			return nil, b.findings, nil
		}
	}
	if len(b.files) == 0 {
		return nil, nil, errors.New("the files hold no cluster or launch spec")
	}
	for i, spec := range b.specs {
		if b.clusterID != "" && spec.OceanID != "" && spec.OceanID != b.clusterID {
			message := fmt.Sprintf("the launch spec %q belongs to %q, and the cluster is %q", spec.Name, spec.OceanID, b.clusterID)
			b.report(b.files[specPath(i).String()], nodespec.Finding{Message: message})
			return nil, b.findings, nil
		}
	}
	b.fillValues()
	groups, warnings, err := ToKarpenter(b.cluster, b.specs, options)
	for _, w := range warnings {
		b.report(b.fileOf(w.Finding()), w.Finding())
	}
	if err != nil {
		b.fail(err, b.fileOf)
	}
	return groups, b.findings, nil
}

func (b *bodies) fileOf(f nodespec.Finding) string {
	side, _, _ := strings.Cut(f.Path, ".")
	return b.files[side]
}

func (b *bodies) report(file string, f nodespec.Finding) {
	b.findings = append(b.findings, nodespec.FileFinding{File: file, Finding: f})
}

func (b *bodies) fail(err error, fileOf func(nodespec.Finding) string) {
	faults, ok := errors.AsType[nodespec.Findings](err)
	if !ok {
		faults = nodespec.Findings{{Message: err.Error()}}
	}
	for _, f := range faults {
		b.report(fileOf(f), f)
	}
}

func (b *bodies) read(file nodespec.File) error {
	for doc, err := range nodespec.Split(file.Data) {
		var data []byte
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
			warnings, err := b.add(item, file.Name)
			if err != nil {
				faults, _ := errors.AsType[nodespec.Findings](err)
				for i := range faults {
					faults[i].Line = 0 // of the item, and not of its file
				}
				return err
			}
			for _, w := range warnings {
				if w.Code != code.ServerOwned {
					b.report(file.Name, w.Finding())
				}
			}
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
		b.files[specPath(len(b.specs)).String()], b.specs = file, append(b.specs, spec)
		return spec.UnmarshalREST(data)
	}
	if b.cluster != nil {
		return nil, errors.New("this is a second cluster, or a launch spec without its oceanId; convert one cluster at a time")
	}
	b.cluster, b.clusterID, b.files[clusterPath().String()] = new(ocean.AWSCluster), item.ID, file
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
