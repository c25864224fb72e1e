//go:build unix

package cli_test

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/saddle-solver/saddle/internal/cli"
)

const repository = "../.."

// block is a fenced block of a page of the manual. What follows its opening fence says how it is tested:
//
//	console           each "$ " line is run, in the page's own folder, and prints what follows it; "…" stands for any text
//	sh                too long or interactive to run, so only its commands and flags are looked up
//	go                is a passage of one of the repository's Go files
//	python file=NAME  is appended to that file, for the page's later commands; so for any language
type block struct{ language, file, text string }

var fenced = regexp.MustCompile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```$")

func eachPage(t *testing.T, test func(t *testing.T, path, page string)) {
	paths, _ := filepath.Glob(repository + "/docs/*.md")
	for _, path := range append(paths, repository+"/README.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, path, string(page))
		})
	}
}

func blocksOf(page string) (blocks []block) {
	for _, match := range fenced.FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block{match[1], match[2], match[3]})
	}
	return blocks
}

func TestTheManualsExamples(t *testing.T) {
	source := goSource(t)
	eachPage(t, func(t *testing.T, _, page string) {
		reader := newReader(t)
		for _, b := range blocksOf(page) {
			switch {
			case b.file != "":
				reader.appendTo(b.file, b.text)
			case b.language == "console":
				reader.follow(b.text)
			case b.language == "sh":
				lookUpCommands(t, b.text)
			case b.language == "go" && !strings.Contains(source, oneLine(b.text)):
				t.Errorf("no Go file has this passage; copy it from an Example:\n%s", b.text)
			case strings.HasPrefix(b.text, "$ "):
				t.Errorf("mark this block as console, so that it is run:\n%s", b.text)
			}
		}
	})
}

func TestTheHelpsExamples(t *testing.T) {
	for _, cmd := range cli.AllCommands(cli.NewCommand()) {
		lookUpCommands(t, cmd.Example)
	}
}

var commandLine = regexp.MustCompile(`(?m)^ *saddle ([^#|>\n]*)`)

func lookUpCommands(t *testing.T, script string) {
	for _, line := range commandLine.FindAllStringSubmatch(script, -1) {
		cmd, rest, _ := cli.NewCommand().Find(strings.Fields(line[1]))
		cmd.InitDefaultHelpFlag()
		cmd.InitDefaultVersionFlag()
		if err := cmd.ParseFlags(rest); err != nil {
			t.Errorf("%s: %v", line[0], err)
		} else if err := cmd.ValidateArgs(cmd.Flags().Args()); err != nil && cmd.HasSubCommands() {
			t.Errorf("%s: %v", line[0], err)
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func goSource(t *testing.T) string {
	var all strings.Builder
	err := filepath.WalkDir(repository, func(path string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		all.Write(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return oneLine(all.String())
}

// defaultAddress is where the manual's server listens. The test's takes a free port.
const defaultAddress = "127.0.0.1:8080"

// reader types a page's commands in a folder that starts with nothing but examples/.
type reader struct {
	*testing.T
	folder, address string
}

func newReader(t *testing.T) *reader {
	r := &reader{t, t.TempDir(), defaultAddress}
	if err := os.CopyFS(filepath.Join(r.folder, "examples"), os.DirFS(repository+"/examples")); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *reader) appendTo(name, text string) {
	path := filepath.Join(r.folder, name)
	before, _ := os.ReadFile(path) // empty if there is none
	if err := os.WriteFile(path, append(before, text...), 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r *reader) follow(session string) {
	for _, step := range strings.Split("\n"+session, "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		var got string
		if strings.HasPrefix(command, "saddle serve") {
			got = r.serve(command)
		} else {
			printed, _ := r.shell(command).CombinedOutput() // a failure is compared by its message
			got = string(printed)
		}
		if !matches(strings.TrimSpace(want), strings.TrimSpace(got)) {
			r.Errorf("$ %s\nprints\n%s\nand the page has\n%s", command, got, want)
		}
	}
}

func (r *reader) shell(command string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), "sh", "-c", strings.ReplaceAll(command, defaultAddress, r.address))
	cmd.Dir, cmd.Env = r.folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.folder}
	return cmd
}

// serve leaves a server running for the rest of the page, and returns its greeting.
func (r *reader) serve(command string) string {
	cmd := r.shell("exec " + command + " --listen 127.0.0.1:0")
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { _ = cmd.Wait() }) // it has been killed by then
	lines := bufio.NewReader(output)
	first, _ := lines.ReadString('\n')
	second, _ := lines.ReadString('\n')
	if r.address = regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(first); r.address == "" {
		r.Fatalf("$ %s\nprints no address: %q", command, first)
	}
	return strings.ReplaceAll(first+second, r.address, defaultAddress)
}

func matches(want, got string) bool {
	pieces := strings.Split(want, "…")
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(strings.TrimSpace(piece))
	}
	return regexp.MustCompile(`(?s)\A` + strings.Join(pieces, ".*") + `\z`).MatchString(got)
}
