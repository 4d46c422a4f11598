package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"tacit/sessions"
	"tacit/sessions/report"
)

func exportCommand(a *app) *cobra.Command {
	var file output
	cmd := &cobra.Command{
		Use:   "export SESSION -o FILE",
		Short: "Write a session's report as HTML, CSV or JSON",
		Long: "Write a report of a session, finished or not. The file's extension gives the\n" +
			"format: .html is one self-contained page that prints well, .csv has a row for\n" +
			"each option, and .json has everything.",
		Example: `  tacit export lunch-3 -o menu.html
  tacit export lunch-3 -o options.csv --force`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeSession,
	}
	file.addFlags(cmd, "the `file` to write, ending in .html, .csv or .json")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if file.path == "" {
			return usagef("export needs a file to write; add -o report.html, or .csv or .json")
		}
		export, err := report.Exporter(file.path)
		if err != nil {
			return usage(err)
		}
		path, err := sessions.Find(args[0])
		if err != nil {
			return err
		}
		if sameFile(path, file.path) {
			return usagef("%s is the session itself; choose another name for the report", file.path)
		}
		h, err := a.readSession(path)
		if err != nil {
			return err
		}
		if err := file.write(func(w io.Writer) error { return export(w, h) }); err != nil || a.json {
			return err
		}
		_, err = fmt.Fprintf(a.out, "Wrote %s\n", report.Safe(file.path))
		return err
	}
	return cmd
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // A file that is missing is the same as no other.
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
