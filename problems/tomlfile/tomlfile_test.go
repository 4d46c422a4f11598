package tomlfile

import (
	"strings"
	"testing"
)

type file struct {
	Title string `toml:"title"`
	Parts []struct {
		Weight float64 `toml:"weight"`
	} `toml:"part"`
}

func TestDecode(t *testing.T) {
	got, err := Decode[file]("a.toml", []byte("\ufefftitle = 'T'\r\n[[part]]\r\nweight = 2\r\n"))
	if err != nil || got.Title != "T" || got.Parts[0].Weight != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
	for text, want := range map[string]string{
		"[[part]]\nwieght = 2":          `a.toml, line 2: there is no key "wieght"; did you mean "weight"?`,
		"title = 'T'\ntitle 2":          "a.toml, line 2, column",
		"[[part]]\nweight = 'heavy'":    "a.toml, line 2, column 10: this should be a number",
		strings.Repeat("#", MaxBytes+1): "limit of 1 MB",
	} {
		if _, err := Decode[file]("a.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
