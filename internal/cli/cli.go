// Package cli is the saddle command. Each subcommand parses its arguments, calls the library and prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/saddle-solver/saddle/fault"
)

// The exit statuses.
const (
	statusAnswered    = 0
	statusFailed      = 1
	statusBadInput    = 2
	statusStopped     = 3
	statusInterrupted = 130
)

var commands = []func() *cobra.Command{
	newSolveCommand, newAnalyzeCommand, newMatrixCommand, newHeapsCommand, newTreeCommand, newExprCommand, newPuzzleCommand,
	newPlayCommand, newServeCommand, newStoreCommand,
}

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	// A second Ctrl-C ends the process even if the work does not.
	context.AfterFunc(ctx, stop)

	understood := false
	root := &cobra.Command{
		Use:              "saddle",
		Short:            "Saddle says who wins a two-player game with perfect play, and how",
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { understood = true },
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	root.SetArgs(protectDashes(root, os.Args[1:]))
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return statusAnswered
	}
	if !understood {
		err = fault.Input("%w\nSee '%s --help'.", err, cmd.CommandPath())
	}
	fmt.Fprintln(os.Stderr, "saddle:", err)
	return exitStatus(err)
}

func exitStatus(err error) int {
	switch {
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	case fault.Stopped(err):
		return statusStopped
	case errors.Is(err, fault.ErrInput):
		return statusBadInput
	}
	return statusFailed
}
