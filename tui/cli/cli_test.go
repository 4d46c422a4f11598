package cli

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// tacit runs a command in this process.
func tacit(t testing.TB, input string, args ...string) (status int, output string) {
	var both strings.Builder
	status = Main(t.Context(), args, strings.NewReader(input), &both, &both)
	return status, both.String()
}

func TestEveryCommandHasAnExampleWithRealFlags(t *testing.T) {
	flag := regexp.MustCompile(` --([a-z-]+)`)
	for _, cmd := range new(app).root().Commands() {
		if !strings.Contains(cmd.Example, "tacit "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Example) {
			_, args, _ := strings.Cut(line, "tacit ")
			shown, _, _ := cmd.Root().Find(strings.Fields(args))
			for _, match := range flag.FindAllStringSubmatch(args, -1) {
				if shown.Flag(match[1]) == nil {
					t.Errorf("%s has no flag --%s", shown.Name(), match[1])
				}
			}
		}
	}
}

func harmless(output string) bool {
	return !strings.ContainsFunc(output, func(r rune) bool { return r != '\n' && unicode.IsControl(r) })
}

func TestEscapeCodesNeverReachTheTerminal(t *testing.T) {
	const title = "\x1b]0;owned\a\u009b2J"
	dir := t.TempDir()
	table := filepath.Join(dir, "options.csv")
	if err := os.WriteFile(table, fmt.Appendf(nil, "name,a%s,b\nx%[1]s,1,2\ny,2,1\n", title), 0o600); err != nil {
		t.Fatal(err)
	}
	session := filepath.Join(dir, "s.jsonl")
	for _, args := range [][]string{
		{"run", table, "--session", session}, {"replay", session}, {"replay", session, "--method", "k-hd"},
		{"replay", session, "--json"}, {title + ".csv"}, {"run", "--" + title}, {"replay", title + ".jsonl"},
	} {
		if _, output := tacit(t, title+"\nA\nfinish\n", args...); !harmless(output) || !strings.Contains(output, "owned") {
			t.Errorf("%q writes %q", args, output)
		}
	}
}

func TestLongLineIsOneBadAnswer(t *testing.T) {
	_, output := tacit(t, strings.Repeat("A ", 1<<20)+"\nB",
		"run", "car", "--method", "learn", "--population", "8", "--json", "--session", filepath.Join(t.TempDir(), "s.jsonl"))
	if strings.Count(output, `"error"`) != 1 || !strings.Contains(output, `"ranking":"B"`) {
		t.Errorf("the output is %.2000s", output)
	}
}

// FuzzForgedJournal replaces one value in a journal and mends the checksums, as
// only a forger would. Every reader must then cope with it or refuse it.
func FuzzForgedJournal(f *testing.F) {
	original := filepath.Join(f.TempDir(), "s.jsonl")
	if status, output := tacit(f, "B A\nskip\nA\nundo\nA=B\nfinish\n",
		"run", "lunch", "--budget", "2000", "--show", "2", "--population", "4", "--seed", "1", "--session", original); status != 0 {
		f.Fatal(output)
	}
	journal, err := os.ReadFile(original)
	if err != nil {
		f.Fatal(err)
	}
	// A number, a string, or a list of those, after each key.
	values := regexp.MustCompile(`"(\w+)":(\[[^\[\]{}]*\]|"[^"]*"|[-\w.+]*)`).FindAllSubmatchIndex(journal, -1)
	places := map[string][][]int{}
	for _, at := range values {
		key := string(journal[at[2]:at[3]])
		places[key] = append(places[key], at)
	}
	keys := slices.Sorted(maps.Keys(places))
	for key, with := range map[string]string{
		"values": "[]", "places": "[9,9]", "header": "[]", "kind": `"design"`, "title": `"\u001b[2J"`, "probability": "null",
		"blob": `"AAAA"`, "value": "1e308", "round": "-1", "x": "[0.5]", "noun": `""`, "options": `null,"were":`,
	} {
		f.Add(uint8(slices.Index(keys, key)), uint16(0), with)
	}
	f.Fuzz(func(t *testing.T, key uint8, nth uint16, with string) {
		all := places[keys[int(key)%len(keys)]]
		at := all[int(nth)%len(all)]
		var forged []byte
		var sum uint32
		for line := range strings.Lines(string(journal[:at[4]]) + with + string(journal[at[5]:])) {
			body, _, _ := strings.Cut(line, `,"crc":`)
			sum = crc32.Update(sum, crc32.IEEETable, []byte(body))
			forged = fmt.Appendf(forged, "%s,\"crc\":\"%08x\"}\n", body, sum)
		}
		path := filepath.Join(t.TempDir(), "forged.jsonl")
		if err := os.WriteFile(path, forged, 0o600); err != nil {
			t.Fatal(err)
		}
		for _, args := range [][]string{
			{"replay", path}, {"replay", path, "--json"}, {"replay", path, "--method", "k-hd"}, {"resume", path},
			{"export", path, "-o", path + ".html"}, {"export", path, "-o", path + ".csv"},
		} {
			if _, output := tacit(t, "", args...); !harmless(output) || strings.Contains(output, "internal error") {
				t.Errorf("%s writes %.500q", args[0], output)
			}
		}
	})
}
