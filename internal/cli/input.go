package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/saddle-solver/saddle/fault"
)

// openFile opens a file that the user named, "-" being standard input. Text goes through text.Decode next.
func openFile(cmd *cobra.Command, name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, fault.Input("%s is a folder, not a file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fault.Input("%w", err)
	}
	return file, nil
}

// needsOperand is the cobra.PositionalArgs of a command that cannot do without an argument.
func needsOperand(advice string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New(advice)
		}
		return nil
	}
}

func namesFile(typed string) bool {
	_, err := os.Stat(typed)
	return typed == "-" || err == nil
}

// errorInFile puts the file's name before an error in its text.
func errorInFile(name string, err error) error {
	if name == "-" || !errors.Is(err, fault.ErrInput) {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}
