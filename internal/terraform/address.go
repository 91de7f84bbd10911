package terraform

import "strings"

// step is a part of an address or a reference: a name, and its key with the
// brackets, as in ["eu.a"] or [0], if it has one.
type step struct{ name, key string }

// steps splits an address at the dots that stand outside its keys.
func steps(address string) []step {
	var all []step
	for address != "" {
		var s step
		s.name, address = cutName(address)
		for strings.HasPrefix(address, "[") {
			var key string
			key, address = cutBrackets(address)
			s.key += key
		}
		all, address = append(all, s), strings.TrimPrefix(address, ".")
	}
	return all
}

// cutName cuts a path before its first dot or bracket.
func cutName(path string) (name, rest string) {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		return path[:end], path[end:]
	}
	return path, ""
}

// cutBrackets cuts a path after the bracket that closes its first one.
func cutBrackets(path string) (brackets, rest string) {
	quoted := false
	for i := 1; i < len(path); i++ {
		switch {
		case quoted && path[i] == '\\':
			i++
		case path[i] == '"':
			quoted = !quoted
		case !quoted && path[i] == ']':
			return path[:i+1], path[i+1:]
		}
	}
	return path, ""
}
