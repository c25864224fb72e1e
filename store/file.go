package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/fault"
	"github.com/saddle-solver/saddle/game"
)

// File is an open store. Many goroutines may use it.
type File struct {
	path string
	db   *bbolt.DB
	// finishCheck does, once, the part of the file's check that was put off.
	finishCheck func() error

	// committing is held for a whole commit, and is taken before mu.
	committing sync.Mutex

	mu         sync.RWMutex
	shelves    map[string]*shelf // by identity
	lastNumber uint32
	waiting    batch // saved, and in no commit yet
	writing    batch // in the commit that is under way
	timer      *time.Timer
	pause      time.Duration // from a batch's first save to its commit
	failure    error         // of a commit; nothing is written after it
	closed     bool
}

var _ saddle.Store = (*File)(nil)

func newFile(path string, db *bbolt.DB) *File {
	db.AllocSize = 0 // the file grows only by what it needs, and not by up to 16 MiB
	return &File{path: path, db: db, shelves: map[string]*shelf{}, pause: shortestPause}
}

// Records returns the file's records of g. The file lists a game once something has been saved for it.
func (f *File) Records(g game.Identified) (saddle.Records, error) {
	identity := g.Identity()
	if identity == "" {
		return nil, fault.Input("the store %s cannot hold a game whose identity is empty", f.path)
	}
	return f.shelf(identity, cmp.Or(game.Name(g), identity)), nil
}

func (f *File) shelf(identity, name string) *shelf {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.shelves[identity] == nil {
		f.lastNumber++
		f.shelves[identity] = &shelf{f, newLabel(f.lastNumber, identity, name)}
	}
	return f.shelves[identity]
}

// Close writes what has been saved, and lets go of the file. It returns the error of any write that has failed.
// It may be called again.
func (f *File) Close() error {
	f.mu.Lock()
	f.closed = true
	f.mu.Unlock()
	return cmp.Or(f.Flush(), f.db.Close())
}

func (f *File) errClosed() error { return fmt.Errorf("the store %s: %w", f.path, fs.ErrClosed) }

func (f *File) view(read func(*bbolt.Tx) error) error {
	err := guarded(f.path, func() error { return f.db.View(read) })
	if errors.Is(err, bolterrors.ErrDatabaseNotOpen) {
		return f.errClosed()
	}
	return err
}
