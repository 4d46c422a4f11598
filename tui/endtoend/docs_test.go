package endtoend

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestWalkThroughs runs each page of docs that holds <!-- walk-through -->, from
// top to bottom in one empty folder. In its console blocks:
//
//	$ tacit check cars.csv   is run and must succeed; no shell, but quotes and cd work
//	> B A C                  is typed in answer
//	any other line           must be in the output, in order, blanks aside; ... is any text
//
// A command whose first line of output starts with "tacit: " may fail. Comments
// steer the test:
//
//	<!-- file: cars.csv -->      the next block is written to that file
//	<!-- append: a/menu.toml --> the next block is added to that file
//	<!-- test: LINE -->          a line of testscript, such as: [!exec:python3] stop
//	<!-- test: replace FILE 'old' 'new' --> is an edit that the text describes
func TestWalkThroughs(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "<!-- walk-through -->") {
			continue
		}
		name := strings.TrimSuffix(filepath.Base(page), ".md") + ".txtar"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(scriptOf(string(text))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"shows": shows, "append": appendTo, "replace": replace},
	})
}

var (
	pagePart = regexp.MustCompile("(?ms)^<!-- (file|append|test): (.*?) -->$|^```(\\w*)\n(.*?)^```$")
	word     = regexp.MustCompile(`(?:[^\s"']|"[^"]*"|'[^']*')+`)
	quoted   = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// script is a testscript being written, with the files that it reads.
type script struct {
	lines, files strings.Builder
	count        int
}

// file adds text to the archive and returns its path.
func (s *script) file(text string) string {
	s.count++
	fmt.Fprintf(&s.files, "-- .page/%d --\n%s", s.count, text)
	return fmt.Sprintf("$WORK/.page/%d", s.count)
}

func scriptOf(page string) string {
	var s script
	var verb, path string
	for _, part := range pagePart.FindAllStringSubmatch(strings.ReplaceAll(page, "\r\n", "\n"), -1) {
		switch {
		case part[1] == "test":
			fmt.Fprintln(&s.lines, part[2])
		case part[1] != "":
			verb, path = strings.Replace(part[1], "file", "cp", 1), part[2]
		case path != "":
			fmt.Fprintf(&s.lines, "mkdir %s\n%s %s %s\n", filepath.Dir(path), verb, s.file(part[4]), path)
			path = ""
		case part[3] == "console":
			for _, step := range strings.Split("\n"+part[4], "\n$ ")[1:] {
				s.command(step)
			}
		}
	}
	return s.lines.String() + s.files.String()
}

func (s *script) command(step string) {
	command, rest, _ := strings.Cut(step, "\n")
	if strings.HasPrefix(command, "cd ") {
		fmt.Fprintln(&s.lines, command)
		return
	}
	var typed, shown string
	for line := range strings.SplitSeq(rest, "\n") {
		if answer, ok := strings.CutPrefix(line, "> "); ok {
			typed += answer + "\n"
		} else {
			shown += line + "\n"
		}
	}
	fmt.Fprintf(&s.lines, "stdin %s\nshows %s", s.file(typed), s.file(shown))
	for _, arg := range word.FindAllString(command, -1) {
		fmt.Fprintf(&s.lines, " '%s'", strings.ReplaceAll(quoted.ReplaceAllString(arg, "$1$2"), "'", "''"))
	}
	fmt.Fprintln(&s.lines)
}

// shows runs args[1:] and looks for the lines of the file args[0] in its output.
func shows(ts *testscript.TestScript, _ bool, args []string) {
	shown := ts.ReadFile(args[0])
	if err := ts.Exec(args[1], args[2:]...); !strings.HasPrefix(shown, "tacit: ") {
		ts.Check(err)
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	streams := []string{squeeze(ts.ReadFile("stdout")), squeeze(ts.ReadFile("stderr"))}
next:
	for piece := range strings.SplitSeq(strings.ReplaceAll(shown, "...", "\n"), "\n") {
		for i, stream := range streams {
			if _, after, found := strings.Cut(stream, squeeze(piece)); found {
				streams[i] = after
				continue next
			}
		}
		ts.Fatalf("the page shows %q, which is not at that place in the output", piece)
	}
}

func appendTo(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.ReadFile(args[1])+"\n"+ts.ReadFile(args[0])), 0o600))
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o600))
}
