package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"

	"github.com/saddle-solver/saddle/fault"
)

// pageSize is fixed, so that a file is the same on every system.
const pageSize = 4096

// isBlank reports whether a new store may take this path.
func isBlank(path string) bool {
	info, err := os.Stat(path)
	return path != "" && errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0
}

// create leaves a whole store at a blank path, or nothing.
func create(path string) error {
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := d.format(); err != nil {
		return err
	}
	_, err = d.placeIfBlank()
	return err
}

// draft is a store that is built beside its place, so that it appears there whole.
type draft struct {
	name   string // the place, as the user wrote it
	target string // the place, with no symbolic link
	path   string
}

func newDraft(name string) (draft, error) {
	target := name
	if _, err := os.Lstat(name); err == nil {
		if target, err = filepath.EvalSymlinks(name); err != nil {
			return draft{}, unopenable(name, err)
		}
	}
	d := draft{name, target, filepath.Join(filepath.Dir(target), ".saddle-"+rand.Text()+".tmp")}
	if err := os.WriteFile(d.path, nil, 0o666); errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return draft{}, fault.Input("cannot create the store %s: %w", name, withoutPath(err))
	} else if err != nil {
		return draft{}, unwritable(name, err)
	}
	return d, nil
}

func (d draft) discard() { os.Remove(d.path) }

// format makes the draft an empty store.
func (d draft) format() error {
	db, err := bbolt.Open(d.path, 0, &bbolt.Options{PageSize: pageSize})
	if err != nil {
		return unwritable(d.name, err)
	}
	db.AllocSize = 0
	err = db.Update(func(tx *bbolt.Tx) error {
		for _, name := range [][]byte{headerBucket, gamesBucket, recordsBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return tx.Bucket(headerBucket).Put(versionKey, encodeVersion(formatVersion))
	})
	if err := cmp.Or(err, db.Close()); err != nil {
		return unwritable(d.name, err)
	}
	return nil
}

// placeIfBlank reports false if another process has taken the place meanwhile.
func (d draft) placeIfBlank() (bool, error) {
	if os.Link(d.path, d.target) == nil { // which, unlike a rename, replaces nothing
		return true, nil
	}
	if !isBlank(d.target) {
		return false, nil
	}
	return true, d.replace() // an empty file, or a file system with no links
}

// replace puts the draft in its place, with the permissions of the file that is there.
func (d draft) replace() error {
	if info, err := os.Stat(d.target); err == nil {
		if err := os.Chmod(d.path, info.Mode()); err != nil {
			return unwritable(d.name, err)
		}
	}
	if err := os.Rename(d.path, d.target); err != nil {
		return unwritable(d.name, err)
	}
	return nil
}
