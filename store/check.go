package store

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"sync"

	"go.etcd.io/bbolt"

	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/store/internal/pages"
)

// largeFile is the size past which the check of a whole file is put off, so that a stored answer still comes at once.
const largeFile = 32 << 20

// start checks and reads a file that has just been locked. A writer comes only after a reader has passed the file.
func (f *File) start(file *os.File) error {
	locked, err := file.Stat()
	named, namedErr := os.Stat(f.path)
	if err := cmp.Or(err, namedErr); err != nil {
		return unopenable(f.path, err)
	}
	if !os.SameFile(locked, named) { // a merge has replaced the file while we waited for it
		return inUse(f.path)
	}
	allPages := func() error { return checkPages(f.path, file, pages.Check) }
	head := func() error { return checkPages(f.path, file, pages.CheckHead) }
	labels := func() error { return f.view(f.readLabels) }
	records := func() error { return f.view(f.checkRecords) }

	f.finishCheck = func() error { return nil }
	switch {
	case locked.Size() > largeFile:
		f.finishCheck = sync.OnceValue(func() error { return inTurn(allPages, records) })
		return inTurn(head, labels)
	case f.db.IsReadOnly():
		return inTurn(allPages, labels, records)
	}
	return labels()
}

// inTurn stops at the first step that fails.
func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func checkPages(path string, file *os.File, check func(io.ReaderAt, int64) error) error {
	info, err := file.Stat()
	if err != nil {
		return unopenable(path, err)
	}
	if err := check(file, info.Size()); err != nil {
		return damaged(path, err)
	}
	return nil
}

// readLabels checks the version, and lists the games.
func (f *File) readLabels(tx *bbolt.Tx) error {
	header, games, records := tx.Bucket(headerBucket), tx.Bucket(gamesBucket), tx.Bucket(recordsBucket)
	if header == nil && games == nil && records == nil {
		return foreign(f.path)
	}
	if header == nil {
		return damaged(f.path, errors.New("its version is missing"))
	}
	switch version, err := decodeVersion(header.Get(versionKey)); {
	case err != nil:
		return damaged(f.path, err)
	case version > formatVersion:
		return fault.Input("the store %s is %w: its format is version %d, and this release reads up to version %d; upgrade Saddle",
			f.path, ErrNewer, version, formatVersion)
	case games == nil || records == nil:
		return damaged(f.path, errors.New("a bucket is missing"))
	}
	return games.ForEach(func(key, value []byte) error {
		l, err := decodeLabel(key, value)
		if err != nil {
			return damaged(f.path, err)
		}
		f.shelves[l.identity], f.lastNumber = &shelf{f, l}, l.number
		return nil
	})
}

func (f *File) checkRecords(tx *bbolt.Tx) error {
	labels := map[uint32]label{}
	for _, s := range f.allShelves() {
		labels[s.number] = s.label
	}
	return tx.Bucket(recordsBucket).ForEach(func(key, value []byte) error {
		if len(key) < numberSize {
			return damaged(f.path, errMalformed)
		}
		l, listed := labels[binary.BigEndian.Uint32(key)]
		if !listed {
			return damaged(f.path, errors.New("a record belongs to no game"))
		}
		if _, _, err := l.decodeRecord(key, value); err != nil {
			return damaged(f.path, err)
		}
		return nil
	})
}
