package store

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
)

// A batch waits pauseFactor times as long as the last commit took, within these limits.
// The pause is what a killed process loses.
const (
	pauseFactor   = 10
	shortestPause = 250 * time.Millisecond
	longestPause  = 10 * time.Second
)

// A batch of this size is written at once, by the goroutine that filled it, which bounds the memory.
// In a large file, each record of a batch takes a page.
const (
	maxBatchRecords = 4096
	maxBatchBytes   = 4 << 20
)

type slot struct {
	shelf    *shelf
	position game.Position
}

// batch is the records of one commit.
type batch struct {
	records map[slot]saddle.Record
	bytes   int
}

func (b batch) full() bool { return len(b.records) >= maxBatchRecords || b.bytes >= maxBatchBytes }

// queue needs mu.
func (f *File) queue(at slot, r saddle.Record) {
	if f.waiting.records == nil {
		f.waiting.records = map[slot]saddle.Record{}
		f.timer = time.AfterFunc(f.pause, func() { _ = f.Flush() }) // the next Save or Close reports a failure
	}
	f.waiting.records[at] = r
	f.waiting.bytes += len(at.position) + len(r.Grundy)
}

// Flush returns once all that has been saved is on the disk. It returns the error of any write that has failed.
func (f *File) Flush() error { return f.commit(false) }

// commit writes the waiting batch. Of the goroutines that found it full, only the first has anything to do.
func (f *File) commit(onlyIfFull bool) error {
	f.committing.Lock()
	defer f.committing.Unlock()

	f.mu.Lock()
	b, err := f.waiting, f.failure
	if err != nil || b.records == nil || onlyIfFull && !b.full() {
		f.mu.Unlock()
		return err
	}
	f.timer.Stop()
	f.waiting, f.writing = batch{}, b
	f.mu.Unlock()

	err = f.finishCheck()
	began := time.Now()
	if err == nil {
		err = guarded(f.path, func() error { return f.db.Update(b.write) })
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case err == nil:
		f.writing, f.pause = batch{}, min(max(pauseFactor*time.Since(began), shortestPause), longestPause)
	case errors.Is(err, ErrDamaged):
		f.failure = err
	default:
		f.failure = unwritable(f.path, err)
	}
	return f.failure
}

func (b batch) write(tx *bbolt.Tx) error {
	type pair struct{ key, value []byte }
	pairs := make([]pair, 0, len(b.records))
	shelves := map[*shelf]bool{}
	for at, r := range b.records {
		key := at.shelf.recordKey(at.position)
		pairs = append(pairs, pair{key, at.shelf.encodeRecord(key, Entry{at.position, r})})
		shelves[at.shelf] = true
	}
	games, records := tx.Bucket(gamesBucket), tx.Bucket(recordsBucket)
	for s := range shelves {
		if games.Get(s.key()) == nil {
			if err := games.Put(s.key(), s.encode()); err != nil {
				return err
			}
		}
	}
	// bbolt splits no page until the commit, and keys out of order would shift a long one again and again.
	slices.SortFunc(pairs, func(a, b pair) int { return bytes.Compare(a.key, b.key) })
	for _, p := range pairs {
		if err := records.Put(p.key, p.value); err != nil {
			return err
		}
	}
	return nil
}
