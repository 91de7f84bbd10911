package fieldpath

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nodespec/nodespec/internal/plan"
	"github.com/nodespec/nodespec/internal/suggest"
)

// Parse reads a path into type t. With an error it returns the steps that it
// could read.
func Parse(t *plan.Type, text string) (Path, error) {
	if text == "" {
		return nil, errors.New("a path cannot be empty")
	}
	path, holder := make(Path, 0, 6), Untagged
	rest := text
	if rest[0] != '[' {
		rest = "." + rest
	}
	for rest != "" {
		t = t.Deref()
		step, after, err := parseStep(t, holder, rest)
		if err != nil {
			if len(path) > 0 {
				err = fmt.Errorf("in %s: %w", path, err)
			}
			return path, err
		}
		path.Push(step)
		if rest = after; step.Field != nil {
			holder, t = step.Field, step.Field.Type
		} else {
			holder, t = Untagged, t.Elem
		}
	}
	return path, nil
}

// ParseLock is Parse, and also refuses a key that is surely mistyped. A lock on
// it would be on a value that never exists, and protect nothing.
func ParseLock(t *plan.Type, text string) (Path, error) {
	path, err := Parse(t, text)
	for i, step := range path {
		if step.Field != nil && step.Field.Rest && i+1 < len(path) {
			if hint := suggest.DidYouMean(path[i+1].Name, step.Field.Owner.FieldNames()); hint != "" {
				err = cmp.Or(err, fmt.Errorf("there is no field %s%s", suggest.Quote(path[i+1].Name), hint))
			}
		}
		if step.Kind == KeyStep {
			err = cmp.Or(err, doubt(step.Name, nil))
		}
		for _, pair := range step.Match {
			err = cmp.Or(err, doubt(pair.Value, pair.Key.Rules.Self))
		}
	}
	return path, err
}

func doubt(key string, rules []plan.Rule) error {
	if key == "*" {
		return errors.New("there are no wildcards; lock the whole map or list")
	}
	if strings.Trim(key, " '") != key {
		return fmt.Errorf("the key %s has blanks or single quotes around it", suggest.Quote(key))
	}
	for _, rule := range rules {
		if rule.Choices != nil && !slices.Contains(rule.Choices, key) {
			return fmt.Errorf("%s is none of %s", suggest.Quote(key), strings.Join(rule.Choices, ", "))
		}
	}
	return nil
}

func parseStep(t *plan.Type, holder *plan.Field, text string) (step Step, rest string, err error) {
	dotted := text[0] == '.'
	switch {
	case !dotted && text[0] != '[':
		return step, "", fmt.Errorf(`expected "." or "[" before %s`, suggest.Quote(text))
	case t.Kind == plan.Struct && dotted:
		name, rest := cutAny(text[1:], ".[")
		if f := t.Field(name); f != nil {
			return Field(f), rest, nil
		}
		if t.Rest != nil {
			return Field(t.Rest), text, nil
		}
		return step, "", fmt.Errorf("there is no field %s%s", suggest.Quote(name), suggest.DidYouMean(name, t.FieldNames()))
	case t.Rest != nil:
		return Field(t.Rest), text, nil
	case t.Kind == plan.Struct:
		return step, "", errors.New("a field follows a dot, not a bracket")
	case t.Kind == plan.Map && dotted:
		name, rest := cutAny(text[1:], ".[")
		return Key(name), rest, nil
	case t.Kind == plan.Map:
		key, rest, err := cutValue(text[1:], "]")
		if err != nil {
			return step, "", err
		}
		return Key(key), rest[1:], nil
	case t.Kind == plan.List && dotted && holder.Object:
		return Index(0), text, nil
	case t.Kind == plan.List && dotted:
		return step, "", errors.New("this is a list: name an item in brackets")
	case t.Kind == plan.List:
		return parseItem(holder, text[1:])
	}
	return step, "", errors.New("this value has no parts; a map key with a dot goes in brackets")
}

// parseItem reads what follows a list's opening bracket.
func parseItem(list *plan.Field, text string) (Step, string, error) {
	if digits, rest, ok := strings.Cut(text, "]"); ok && !strings.Contains(digits, "=") {
		if i, err := strconv.Atoi(digits); err == nil && i >= 0 {
			return Index(i), rest, nil
		}
	}
	if len(list.Keys) == 0 {
		return Step{}, "", errors.New("this list has no keys: name an item by its position, as in [0]")
	}
	step := Step{Kind: MatchStep}
	for {
		name, after, ok := strings.Cut(text, "=")
		key := slices.IndexFunc(list.Keys, func(key *plan.Field) bool { return key.Name == strings.TrimSpace(name) })
		if !ok || key < 0 {
			var example []string
			for _, key := range list.Keys {
				example = append(example, key.Name+"=…")
			}
			return step, "", fmt.Errorf("name an item as [%s] or by its position", strings.Join(example, ","))
		}
		value, rest, err := cutValue(after, ",]")
		if err != nil {
			return step, "", err
		}
		step.Match = append(step.Match, Pair{list.Keys[key], value})
		if rest[0] == ']' {
			return step, rest[1:], nil
		}
		text = rest[1:]
	}
}

// cutValue reads a bare or quoted value. rest starts with one of enders.
func cutValue(text, enders string) (value, rest string, err error) {
	value, rest = cutAny(text, enders)
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		value, _ = strconv.Unquote(quoted)
		rest = text[len(quoted):]
	}
	if rest == "" || !strings.Contains(enders, rest[:1]) {
		return "", "", errors.New(`a closing "]" is missing`)
	}
	return value, rest, nil
}

func cutAny(text, enders string) (before, rest string) {
	end := len(text)
	for i := range len(enders) {
		if at := strings.IndexByte(text[:end], enders[i]); at >= 0 {
			end = at
		}
	}
	return text[:end], text[end:]
}
