package cli

import (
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
