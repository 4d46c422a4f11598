package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
)

// simulator is the command of the scripts' designs. It logs each start in its
// folder, and fails on about one design in twenty or, given "broken", on all.
func simulator() {
	log, _ := os.OpenFile("starts.log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	fmt.Fprintln(log, "worker", os.Getenv("TACIT_WORKER"))
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		var request struct{ Variables struct{ X, Y float64 } }
		err := json.Unmarshal(in.Bytes(), &request)
		x, y := request.Variables.X, request.Variables.Y
		switch {
		case err != nil || len(os.Args) > 1:
			fmt.Fprintln(os.Stderr, "\x1b[31mno licence\x1b[0m")
			os.Exit(3)
		case int(x*1e6)%20 == 7:
			fmt.Println(`{"error": "mesh failed"}`)
		default:
			fmt.Printf(`{"drag": %g, "gap": %g}`+"\n", 1-x+y, (x-0.7)*(x-0.7)+(y-0.2)*(y-0.2))
		}
	}
}
