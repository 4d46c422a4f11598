// Package tomlfile reads the TOML files that people write, strictly, with
// errors that name the line and the nearest valid key.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tacit/problems"
)

// MaxBytes is the largest file that is read.
const MaxBytes = 1 << 20

// Decode reads data, the contents of the file called name, into a T.
func Decode[T any](name string, data []byte) (T, error) {
	var value T
	if len(data) > MaxBytes {
		return value, fmt.Errorf("%s is larger than the limit of 1 MB for a TOML file", name)
	}
	text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop))
	err := toml.NewDecoder(text).DisallowUnknownFields().Decode(&value)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		return value, fmt.Errorf("%s, line %d: %w", name, line, unknownKey(reflect.TypeFor[T](), first.Key()))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := bad.Position()
		return value, fmt.Errorf("%s, line %d, column %d: %s", name, line, column, plainly(bad.Error()))
	}
	if err != nil {
		return value, fmt.Errorf("%s: %w", name, err)
	}
	return value, nil
}

// plainly rewords the decoder's message for a value of the wrong type, which speaks of Go's types.
func plainly(message string) string {
	wanted := map[string]string{
		"float64": "a number", "int": "a whole number", "uint64": "a whole number",
		"string": "text in quotes", "bool": "true or false",
	}
	if strings.Contains(message, "cannot decode TOML") {
		goType := strings.TrimPrefix(message[strings.LastIndex(message, " ")+1:], "*")
		if strings.HasPrefix(goType, "[]") {
			return "this should be a list"
		}
		if words, ok := wanted[goType]; ok {
			return "this should be " + words
		}
	}
	return strings.TrimPrefix(message, "toml: ")
}

// unknownKey follows path down from t to the key that t does not have.
func unknownKey(t reflect.Type, path []string) error {
	for _, key := range path {
		for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		}
		if t.Kind() != reflect.Struct {
			break
		}
		var keys []string
		var types []reflect.Type
		for _, field := range reflect.VisibleFields(t) {
			if tag, _, _ := strings.Cut(field.Tag.Get("toml"), ","); tag != "" && tag != "-" {
				keys, types = append(keys, tag), append(types, field.Type)
			}
		}
		i, err := problems.Find("key", key, keys)
		if err != nil {
			return err
		}
		t = types[i]
	}
	return fmt.Errorf("there is no key %q", strings.Join(path, "."))
}
