package karpenter

import "strings"

// AMIFamily is a kind of image. It decides the form of a node's user data, its
// default disks and its operating system.
type AMIFamily string

// The families.
const (
	AMIFamilyAL2          AMIFamily = "AL2"
	AMIFamilyAL2023       AMIFamily = "AL2023"
	AMIFamilyBottlerocket AMIFamily = "Bottlerocket"
	AMIFamilyWindows2019  AMIFamily = "Windows2019"
	AMIFamilyWindows2022  AMIFamily = "Windows2022"
	AMIFamilyWindows2025  AMIFamily = "Windows2025"
	// AMIFamilyCustom is any other image. Its user data alone joins it to the cluster.
	AMIFamilyCustom AMIFamily = "Custom"
)

// aliasFamilies are the families that an alias can name, by their spelling there.
var aliasFamilies = map[string]AMIFamily{
	"al2": AMIFamilyAL2, "al2023": AMIFamilyAL2023, "bottlerocket": AMIFamilyBottlerocket,
	"windows2019": AMIFamilyWindows2019, "windows2022": AMIFamilyWindows2022, "windows2025": AMIFamilyWindows2025,
}

// Family returns the family that the nodes boot as: AMIFamily if it is set,
// else that of the alias, else Custom.
func (s *EC2NodeClassSpec) Family() AMIFamily {
	if s == nil {
		return AMIFamilyCustom
	}
	if s.AMIFamily != "" {
		return s.AMIFamily
	}
	for i := range s.AMISelectorTerms {
		if family := s.AMISelectorTerms[i].family(); family != "" {
			return family
		}
	}
	return AMIFamilyCustom
}

// family returns the family that the term's alias names, or "".
func (t *AMISelectorTerm) family() AMIFamily {
	name, _, _ := strings.Cut(t.Alias, "@")
	return aliasFamilies[name]
}

func (f AMIFamily) isWindows() bool { return strings.HasPrefix(string(f), "Windows") }
