package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheCopiesAreFresh(t *testing.T) {
	files, err := copies()
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./...", path)
		}
	}
}
