package cli

import (
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"tacit/engine"
)

// seedRange keeps a random seed short enough to type, and exact in any JSON reader.
const seedRange = 1_000_000_000

// addMethodFlags gives cmd the flags that choose a method and its settings.
func addMethodFlags(cmd *cobra.Command, cfg *engine.Config, help string) {
	flags := cmd.Flags()
	flags.StringVar(&cfg.Method, "method", cfg.Method, help+": "+strings.Join(engine.Methods, ", "))
	flags.IntVar(&cfg.K, "k", 0, "the number of objectives that k-hd and k-hdr select (default 2)")
	flags.Float64Var(&cfg.Tau, "tau", 0, "the p-value below which tau-hd and tau-hdr select an objective (default 0.02)")
	flags.StringVar(&cfg.Score, "score", "", "the test of k-hd and tau-hd: f (default) or mi")
	completeFlag(cmd, "method", engine.Methods...)
	completeFlag(cmd, "score", "f", "mi")
}

// addSearchFlags gives cmd every flag of a new session's search.
func addSearchFlags(cmd *cobra.Command, cfg *engine.Config) {
	cfg.Method = engine.Methods[0]
	addMethodFlags(cmd, cfg, "how to learn from the rankings")
	flags := cmd.Flags()
	flags.StringSliceVar(&cfg.Active, "active", nil, "the `objectives` to optimise at the start, or all (default: the problem's own)")
	flags.IntVar(&cfg.Show, "show", 0, "options in each question (default 5)")
	flags.IntVar(&cfg.Rounds, "rounds", 0, "finish after this many rankings (default: when you say so)")
	flags.IntVar(&cfg.Budget, "budget", 0, "the most objective evaluations in the whole session (default: no limit)")
	flags.IntVar(&cfg.Population, "population", 0, "solutions in the search's population (default: the method's own)")
	flags.IntVar(&cfg.Generations, "generations", 0, "generations between questions (default: the method's own)")
	flags.Uint64Var(&cfg.Seed, "seed", 0, "one seed and the same answers give the same search (default: a random one)")
	addWorkersFlag(cmd, &cfg.Workers)
}

func addWorkersFlag(cmd *cobra.Command, workers *int) {
	cmd.Flags().IntVar(workers, "workers", 0, "run `N` copies of a simulator at once (default 1), or use N cores on a large --class table (default all)")
}

// settleSearchFlags draws a seed if none was given, and refuses what
// checkAboveZero does.
func settleSearchFlags(cmd *cobra.Command, cfg *engine.Config) error {
	if !cmd.Flags().Changed("seed") {
		cfg.Seed = rand.Uint64N(seedRange)
	}
	return checkAboveZero(cmd, "k", "tau", "show", "rounds", "budget", "population", "generations", "workers")
}

// checkAboveZero refuses a typed 0, which the engine would take for "the default".
func checkAboveZero(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		if value := flag.Value.String(); flag.Changed && (value == "0" || value[0] == '-') {
			return usagef("--%s is %s, but it must be above 0; leave it out for the default", name, value)
		}
	}
	return nil
}
