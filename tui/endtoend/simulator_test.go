package endtoend

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"time"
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

// sluggish is a simulator that takes the time given as its argument over each
// design, fails on thin ones, and leaves a file to show that it ran.
func sluggish() {
	pause, _ := time.ParseDuration(os.Args[1])
	_ = os.WriteFile("ran", nil, 0o600)
	var request struct{ Variables struct{ Depth float64 } }
	for in := json.NewDecoder(os.Stdin); in.Decode(&request) == nil; {
		time.Sleep(pause)
		if depth := request.Variables.Depth; depth < 3 {
			fmt.Println(`{"error":"mesh failed"}`)
		} else {
			fmt.Printf("{\"stress\":%v}\n", 100/depth)
		}
	}
}
