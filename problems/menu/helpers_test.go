package menu

import (
	"io/fs"
	"testing"

	"tacit/problems/table"
)

// loadFiles loads the menu.toml or lunch.toml among files.
func loadFiles(files map[string][]byte) (*Menu, error) {
	name := "menu.toml"
	if files[name] == nil {
		name = "lunch.toml"
	}
	return Load(name, files[name], func(path string) ([]byte, error) {
		if data, ok := files[path]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}, table.Options{})
}

// lunchFiles returns the files of lunch, with more at the end of its problem file.
func lunchFiles(t testing.TB, grades string, weeks int, sodium, more string) map[string][]byte {
	t.Helper()
	files, err := Lunch(grades, weeks, sodium)
	if err != nil {
		t.Fatal(err)
	}
	files["lunch.toml"] = append(files["lunch.toml"], more...)
	return files
}

func mustLoad(t testing.TB, files map[string][]byte) *Menu {
	t.Helper()
	m, err := loadFiles(files)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func lunch(t testing.TB, weeks int) *Menu {
	t.Helper()
	return mustLoad(t, lunchFiles(t, "K-5", weeks, "current", ""))
}
