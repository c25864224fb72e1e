package store

import (
	"bytes"
	"cmp"
	"iter"
	"maps"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
)

// Entry is a position with its record.
type Entry struct {
	Position game.Position
	saddle.Record
}

// Game is what a file holds of one game.
type Game struct {
	// Name is the one under which the game was first saved.
	Name     string `json:"game"`
	Identity string `json:"identity"`
	// Positions counts the records.
	Positions int64 `json:"positions"`
	// Exact counts the positions whose value is known exactly, or whose Grundy value is. The rest have bounds.
	Exact int64 `json:"exact"`
}

// Games lists the games that have records, by name. It flushes the file, and reads all of it.
func (f *File) Games() ([]Game, error) {
	if err := f.finishCheck(); err != nil {
		return nil, err
	}
	var games []Game
	for _, s := range f.allShelves() {
		g := Game{Name: s.name, Identity: s.identity}
		for e, err := range f.Entries(s.identity) {
			if err != nil {
				return nil, err
			}
			if g.Positions++; e.Exact() || e.Grundy != "" {
				g.Exact++
			}
		}
		if g.Positions > 0 {
			games = append(games, g)
		}
	}
	return games, nil
}

func (f *File) allShelves() []*shelf {
	f.mu.RLock()
	defer f.mu.RUnlock()
	return slices.SortedFunc(maps.Values(f.shelves), func(a, b *shelf) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.identity, b.identity))
	})
}

// Entries flushes the file, and yields each record of the game with this identity once. An error comes last.
// The file may be used meanwhile; a record that is saved then may be left out.
func (f *File) Entries(identity string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		f.mu.RLock()
		s := f.shelves[identity]
		f.mu.RUnlock()
		if s == nil {
			return
		}
		var entries []Entry
		err := cmp.Or(f.finishCheck(), f.Flush())
		for next := s.key(); next != nil && err == nil; {
			entries, next, err = s.readFrom(next, entries[:0])
			for _, e := range entries {
				if !yield(e, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

// readFrom appends some of the entries from this key on, and returns the next key, or nil after the last.
// It stops early because a commit that grows the file waits for every reader.
func (s *shelf) readFrom(first []byte, entries []Entry) (_ []Entry, next []byte, err error) {
	const enough = 64 << 10
	err = s.file.view(func(tx *bbolt.Tx) error {
		cursor, prefix, size := tx.Bucket(recordsBucket).Cursor(), s.key(), 0
		for key, value := cursor.Seek(first); bytes.HasPrefix(key, prefix); key, value = cursor.Next() {
			if size >= enough {
				next = bytes.Clone(key)
				break
			}
			position, r, err := s.decodeRecord(key, value)
			if err != nil {
				return damaged(s.file.path, err)
			}
			entries, size = append(entries, Entry{game.Position(position), r}), size+len(key)+len(value)
		}
		return nil
	})
	return entries, next, err
}
