package main

// versions holds documents as they were before a change, to pair with new ones.
type versions struct {
	all        []input
	byIdentity map[[3]string]*input
}

func newVersions(inputs []input) (versions, error) {
	v := versions{all: inputs, byIdentity: map[[3]string]*input{}}
	for i, in := range inputs {
		if v.byIdentity[in.identity()] != nil {
			return v, in.repeated()
		}
		v.byIdentity[in.identity()] = &inputs[i]
	}
	return v, nil
}

func (in input) repeated() error {
	return in.blame(usagef("two documents of the kind %s have the name %q, so they cannot be paired", in.kind.id().name, in.Name))
}

// of returns the earlier version of a document, or nil. If each side is alone,
// the two are a pair whatever their names.
func (v versions) of(in input, alone bool) *input {
	if alone && len(v.all) == 1 {
		return &v.all[0]
	}
	return v.byIdentity[in.identity()]
}

// onlyKind returns the kind of a lone document, which its new version has too.
func (v versions) onlyKind() kind {
	if len(v.all) != 1 {
		return nil
	}
	return v.all[0].kind
}
