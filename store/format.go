package store

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"

	"github.com/saddle-solver/saddle"
	"github.com/saddle-solver/saddle/game"
)

// This file holds the bytes that docs/store-format.md describes. Every later release must read them.

const formatVersion = 1

var (
	headerBucket  = []byte("saddle")
	gamesBucket   = []byte("saddle-games")
	recordsBucket = []byte("saddle-records")
	versionKey    = []byte("version")
)

// A record's key is its game's number, one of these forms, and the position in that form.
const (
	formWhole  = 0
	formDigest = 1 // the whole position is then in the value

	longestWhole = 512
	numberSize   = 4
)

const flagScored = 1

var (
	errChecksum  = errors.New("a record fails its checksum")
	errMalformed = errors.New("a record is malformed")

	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// seal starts the checksums of one owner's entries, so that they pass for nobody else's.
// The owner of a record is its game's identity, and that of any other entry its bucket.
type seal uint32

func sealOf(owner []byte) seal { return seal(crc32.Checksum(owner, castagnoli)) }

func (s seal) sum(key, body []byte) uint32 {
	return crc32.Update(crc32.Update(uint32(s), castagnoli, key), castagnoli, body)
}

// close appends the checksum to body.
func (s seal) close(key, body []byte) []byte {
	return binary.BigEndian.AppendUint32(body, s.sum(key, body))
}

// open undoes close.
func (s seal) open(key, value []byte) ([]byte, error) {
	end := len(value) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(value[end:]) != s.sum(key, value[:end]) {
		return nil, errChecksum
	}
	return value[:end], nil
}

func encodeVersion(version uint32) []byte {
	return sealOf(headerBucket).close(versionKey, binary.BigEndian.AppendUint32(nil, version))
}

func decodeVersion(value []byte) (uint32, error) {
	body, err := sealOf(headerBucket).open(versionKey, value)
	if err != nil || len(body) != 4 {
		return 0, errors.New("its version cannot be read")
	}
	return binary.BigEndian.Uint32(body), nil
}

// label is what a file says of a game.
type label struct {
	number         uint32
	identity, name string
	seal           seal
}

func newLabel(number uint32, identity, name string) label {
	return label{number, identity, name, sealOf([]byte(identity))}
}

// key is the label's own key, and the start of its records' keys.
func (l label) key() []byte { return binary.BigEndian.AppendUint32(nil, l.number) }

func (l label) encode() []byte {
	return sealOf(gamesBucket).close(l.key(), append(appendCounted(nil, l.identity), l.name...))
}

func decodeLabel(key, value []byte) (label, error) {
	body, err := sealOf(gamesBucket).open(key, value)
	identity, name, ok := cutCounted(body)
	if err != nil || !ok || len(key) != numberSize {
		return label{}, errors.New("its list of games cannot be read")
	}
	return newLabel(binary.BigEndian.Uint32(key), string(identity), string(name)), nil
}

func (l label) recordKey(p game.Position) []byte {
	key := binary.BigEndian.AppendUint32(make([]byte, 0, numberSize+1+min(len(p), longestWhole)), l.number)
	if len(p) <= longestWhole {
		return append(append(key, formWhole), p...)
	}
	digest := sha256.Sum256([]byte(p))
	return append(append(key, formDigest), digest[:]...)
}

func (l label) encodeRecord(key []byte, e Entry) []byte {
	body := make([]byte, 1, 24)
	if e.Scored {
		body[0] = flagScored
	}
	body = binary.BigEndian.AppendUint32(body, uint32(e.Lower))
	body = binary.BigEndian.AppendUint32(body, uint32(e.Upper))
	body = appendCounted(binary.AppendUvarint(body, uint64(e.Nodes)), e.Grundy)
	if key[numberSize] == formDigest {
		body = append(body, e.Position...)
	}
	return l.seal.close(key, body)
}

// decodeRecord returns a position that shares the bytes of key or value.
func (l label) decodeRecord(key, value []byte) (position []byte, r saddle.Record, err error) {
	const fixedSize = 1 + 4 + 4
	body, err := l.seal.open(key, value)
	if err != nil {
		return nil, r, err
	}
	if len(key) <= numberSize || len(body) < fixedSize {
		return nil, r, errMalformed
	}
	nodes, size := binary.Uvarint(body[fixedSize:])
	grundy, position, ok := cutCounted(body[fixedSize+max(size, 0):])
	r = saddle.Record{
		Bounds: game.Bounds{Lower: game.Value(binary.BigEndian.Uint32(body[1:])), Upper: game.Value(binary.BigEndian.Uint32(body[5:]))},
		Scored: body[0] == flagScored, Grundy: string(grundy), Nodes: int64(nodes),
	}
	if size <= 0 || !ok || body[0] > flagScored || key[numberSize] > formDigest || !wellFormed(r) {
		return nil, saddle.Record{}, errMalformed
	}
	if key[numberSize] == formWhole {
		position = key[numberSize+1:]
	}
	return position, r, nil
}

func wellFormed(r saddle.Record) bool {
	return game.Lost <= r.Lower && r.Lower <= r.Upper && r.Upper <= game.Won && r.Nodes >= 0 &&
		strings.Trim(r.Grundy, "0123456789") == ""
}

func appendCounted(code []byte, s string) []byte {
	return append(binary.AppendUvarint(code, uint64(len(s))), s...)
}

func cutCounted(code []byte) (counted, rest []byte, ok bool) {
	count, size := binary.Uvarint(code)
	if size <= 0 || count > uint64(len(code)-size) {
		return nil, nil, false
	}
	return code[size:][:count], code[size:][count:], true
}
