package reach

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nodespec/nodespec"
)

// Names finds our kinds in a text.
type Names struct {
	reader    *nodespec.Reader
	providers [][]byte // of Pulumi
}

// NewNames takes a reader, and the kinds that it was made with.
func NewNames(reader *nodespec.Reader, kinds []nodespec.Kind) Names {
	n := Names{reader: reader}
	for _, k := range kinds {
		if provider, _, ok := strings.Cut(k.PulumiType, ":"); ok {
			n.providers = append(n.providers, []byte(provider))
		}
	}
	return n
}

// inCode finds a pool or a class as Jsonnet, CUE, HCL or a program writes it.
var inCode = regexp.MustCompile(`[kK]ind\W{1,8}(NodePool|\w*NodeClass)\b|\b(NodePool|\w*NodeClass)(V1)?[({]|\.(nodePool|\w*[nN]odeClass)\.new\(`)

// Ours reports whether a text names one of our kinds, in any language.
func (n Names) Ours(text []byte) bool {
	text = normalized(text)
	return n.reader.Mentions(text) || hasKarpenter(text) && hasKindInCode(text)
}

// Hints is a laxer Ours, for a patch or an address, which need not name a kind in full.
func Hints(text []byte) bool {
	text = withoutComments(normalized(text))
	return hasKindInCode(text) || namesKarpenter(text)
}

// inProgram is Ours for the source of a Pulumi program.
func (n Names) inProgram(text []byte) bool {
	lower := bytes.ToLower(text)
	return bytes.Contains(lower, []byte("karpenter")) || slices.ContainsFunc(n.providers, func(provider []byte) bool { return bytes.Contains(lower, provider) })
}

func hasKarpenter(text []byte) bool {
	return bytes.Contains(text, []byte("arpenter")) || bytes.Contains(text, []byte("KARPENTER"))
}

// hasKindInCode asks first for what is quick to find.
func hasKindInCode(text []byte) bool {
	return (bytes.Contains(text, []byte("odePool")) || bytes.Contains(text, []byte("odeClass"))) && inCode.Match(text)
}

var (
	// labelKey is how a workload asks for Karpenter's nodes. That feeds no pool.
	labelKey = regexp.MustCompile(`(?i)karpenter\\?\.(sh|k8s\\?\.aws|azure\\?\.com)(/|~1)[\w.-]+`)
	// poolKey is a key under which values hold pools or classes.
	poolKey = regexp.MustCompile(`(?im)(^|[\s{,"'])\w*node[-_]?(pool|class)(e?s)?["']?\s*[:=][ \t]*($|[\[{])`)
)

func withoutComments(text []byte) []byte {
	kept := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if start := bytes.TrimLeft(line, " \t"); bytes.HasPrefix(start, []byte("#")) || bytes.HasPrefix(start, []byte("//")) {
			continue
		}
		code, _, commented := bytes.Cut(line, []byte(" #"))
		if kept = append(kept, code...); commented {
			kept = append(kept, '\n')
		}
	}
	return kept
}

// namesKarpenter takes a text without comments.
func namesKarpenter(text []byte) bool {
	return hasKarpenter(text) && (hasKarpenter(labelKey.ReplaceAll(text, nil)) || poolKey.Match(text))
}

// normalized gives the same for each way in which people save one text.
func normalized(data []byte) []byte {
	if len(data) > 0 && data[0] >= 0xef {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what is no UTF-16 is replaced, not refused
	}
	if bytes.IndexByte(data, '\r') >= 0 && !isBinary(data) {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return data
}

func isBinary(data []byte) bool { return bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 }

var documentation = regexp.MustCompile(`(?i)\.(md|mdx|markdown|rst|adoc|png|jpe?g|gif|svg|pdf|drawio)(\.gotmpl)?$|^(readme|license|notice|notes|changelog|codeowners|owners)(\.txt)?$|^\.(git\w+|editorconfig|terraform-docs\.ya?ml)$`)

func isDocumentation(name string) bool { return documentation.MatchString(path.Base(name)) }

// isHidden is true of the settings of tools, such as those of CI.
func isHidden(name string) bool { return strings.Contains("/"+name, "/.") }
