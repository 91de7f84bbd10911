package palette

import (
	"maps"
	"slices"
)

// DeepCopyInto copies the shared part into out. Generated deep copies call it.
func (p *MachinePool) DeepCopyInto(out *MachinePool) {
	// It is written out since the generator would add a DeepCopy; see MachinePool.
	*out = *p
	out.IsControlPlane, out.UseControlPlaneAsWorker = clone(p.IsControlPlane), clone(p.UseControlPlaneAsWorker)
	out.Size, out.MinSize, out.MaxSize = clone(p.Size), clone(p.MinSize), clone(p.MaxSize)
	out.NodeRepaveInterval = clone(p.NodeRepaveInterval)
	out.Labels = slices.Clone(p.Labels)
	out.AdditionalLabels = maps.Clone(p.AdditionalLabels)
	out.AdditionalAnnotations = maps.Clone(p.AdditionalAnnotations)
	out.AdditionalTags = maps.Clone(p.AdditionalTags)
	out.Properties, out.UpdateStrategy = p.Properties.DeepCopy(), p.UpdateStrategy.DeepCopy()
	out.Taints = slices.Clone(p.Taints)
	for i := range out.Taints {
		out.Taints[i].TimeAdded = out.Taints[i].TimeAdded.DeepCopy()
	}
}

func clone[T bool | int32](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}
