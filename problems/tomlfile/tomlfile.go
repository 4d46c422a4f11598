// Package tomlfile reads the TOML files that people write, strictly, with
// errors that name the line and the nearest valid key.
package tomlfile

import (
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

// lookalikes are what an editor shows as a line end or a space, and TOML refuses.
var lookalikes = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// slips reword the decoder's messages for common mistakes. The first that matches counts.
var slips = []struct{ sign, words string }{
	{"U+00E2", `this is a curly quote or a dash from a word processor; type a plain " or -`},
	{"'.' at start of value", "a number cannot start with a point; write it like 0.5"},
	{"at start of value", `this is not a value; write text in quotes ("oak"), a number (2.5), or true or false in lower case`},
	{"newline but got U+002C", "a comma cannot stand here; write a number like 1250.5, and a list in [ ]"},
	{"newline but got", "there is more after the value; put text in quotes, leave a unit out of a number, and start a comment with #"},
	{"after key", "this line should read key = value, with no space in the key; start a comment with #"},
	{"invalid UTF-8", "this is not Unicode text; save the file as UTF-8"},
	{"escape", `a \ between double quotes starts an escape; write a path with /, or in single quotes`},
}

// Decode reads data, the contents of the file called name, into a T.
func Decode[T any](name string, data []byte) (T, error) {
	var value T
	if len(data) > MaxBytes {
		return value, fmt.Errorf("%s is larger than the limit of 1 MB for a TOML file", name)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return value, fmt.Errorf("%s: %w", name, err)
	}
	text = lookalikes.Replace(text)
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&value)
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

// plainly rewords the decoder's message, which speaks of Go's types and of code points.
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
	message = strings.TrimPrefix(message, "toml: ")
	if strings.Contains(message, "already") {
		return message + "; give each key once, and head each of several entries with [[double brackets]]"
	}
	for _, slip := range slips {
		if strings.Contains(message, slip.sign) {
			return slip.words
		}
	}
	return message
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
