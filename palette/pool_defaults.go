package palette

// Default fills in the architecture, the type of update strategy and SkipK8sUpgrade.
func (p *MachinePool) Default() {
	if p == nil {
		return
	}
	p.Properties = &MachinePoolProperties{ArchType: p.archType()}
	if p.UpdateStrategy == nil {
		p.UpdateStrategy = &UpdateStrategy{}
	}
	if p.UpdateStrategy.Type == "" {
		p.UpdateStrategy.Type = UpdateStrategyTypeRollingUpdateScaleOut
	}
	if p.SkipK8sUpgrade == "" {
		p.SkipK8sUpgrade = SkipK8sUpgradeDisabled
	}
}

func (p *MachinePool) archType() ArchType {
	if p.Properties == nil || p.Properties.ArchType == "" {
		return ArchTypeAMD64
	}
	return p.Properties.ArchType
}
