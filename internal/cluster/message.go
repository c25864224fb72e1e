package cluster

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A message is a signature and then CBOR, with strings as bytes since positions are no text.
// One that is too large for the server is its signature alone, which names the rest in an object store.
var (
	encoding = sync.OnceValues(cbor.EncOptions{String: cbor.StringToByteString}.EncMode)
	decoding = sync.OnceValues(cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, FieldNameByteString: cbor.FieldNameByteStringAllowed,
		MaxArrayElements: math.MaxInt32,
	}.DecMode)
)

// headroom is for the headers that the server adds to a message.
const headroom = 1 << 10

var errForged = errors.New("a message lacks the token's signature")

func (l *link) sign(subject string, body []byte) []byte {
	mac := hmac.New(sha256.New, []byte(l.secret))
	fmt.Fprintln(mac, subject)
	mac.Write(body)
	return mac.Sum(nil)
}

func (l *link) pack(ctx context.Context, subject string, message any) ([]byte, error) {
	mode, err := encoding()
	if err != nil {
		return nil, err
	}
	body, err := mode.Marshal(message)
	if err != nil {
		return nil, err
	}
	signature := l.sign(subject, body)
	if int64(len(body)+headroom) <= l.conn.MaxPayload() {
		return append(signature, body...), nil
	}
	bucket, err := l.streams.ObjectStore(ctx, largeBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		bucket, err = l.streams.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: largeBucket})
	}
	if err != nil {
		return nil, err
	}
	if _, err = bucket.GetInfo(ctx, hex.EncodeToString(signature)); err != nil {
		_, err = bucket.PutBytes(ctx, hex.EncodeToString(signature), body)
	}
	return signature, err
}

func (l *link) unpack(ctx context.Context, subject string, data []byte, message any) error {
	if len(data) < sha256.Size {
		return errForged
	}
	signature, body := data[:sha256.Size], data[sha256.Size:]
	if len(body) == 0 {
		bucket, err := l.streams.ObjectStore(ctx, largeBucket)
		if err != nil {
			return err
		}
		if body, err = bucket.GetBytes(ctx, hex.EncodeToString(signature)); err != nil {
			return err
		}
	}
	if !hmac.Equal(signature, l.sign(subject, body)) {
		return errForged
	}
	mode, err := decoding()
	if err != nil {
		return err
	}
	return mode.Unmarshal(body, message)
}

// tell sends a message whose loss costs only time, so it has no error to give.
func (l *link) tell(ctx context.Context, subject string, message any) {
	if data, err := l.pack(ctx, subject, message); err == nil {
		_ = l.conn.Publish(subject, data)
	}
}

// keep returns once a stream has the message.
func (l *link) keep(ctx context.Context, subject string, message any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	data, err := l.pack(ctx, subject, message)
	if err == nil {
		_, err = l.streams.Publish(ctx, subject, data, jetstream.WithRetryAttempts(math.MaxInt))
	}
	if errors.Is(err, context.DeadlineExceeded) { // which is not the user's deadline
		return fmt.Errorf("%s has not answered for %v", l.host(), patience)
	}
	return err
}

// listen hands on each sound message of a subject, one at a time, until ctx ends.
func listen[M any](ctx context.Context, l *link, subject string, handle func(M)) error {
	subscription, err := l.conn.Subscribe(subject, func(m *nats.Msg) {
		var message M
		if l.unpack(ctx, subject, m.Data, &message) == nil {
			handle(message)
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	}
	return err
}

// follow hands on every report under a subject, in order, until ctx ends. It returns once it has caught up.
func (l *link) follow(ctx context.Context, subject string, handle func(report)) error {
	consumer, err := l.streams.OrderedConsumer(ctx, provedStream, jetstream.OrderedConsumerConfig{FilterSubjects: []string{subject}})
	if err != nil {
		return err
	}
	caughtUp := make(chan struct{}, 1)
	if consumer.CachedInfo().NumPending == 0 {
		signal(caughtUp)
	}
	var received atomic.Bool
	consuming, err := consumer.Consume(func(m jetstream.Msg) {
		received.Store(true)
		var r report
		if l.unpack(ctx, m.Subject(), m.Data(), &r) == nil {
			handle(r)
		}
		if about, err := m.Metadata(); err != nil || about.NumPending == 0 {
			signal(caughtUp)
		}
	})
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, consuming.Stop)
	for {
		select {
		case <-caughtUp:
			return nil
		case <-time.After(time.Second):
			// The last reports never come if another coordinator of the same question has just purged them.
			if info, err := consumer.Info(ctx); err == nil && info.NumPending == 0 && !received.Swap(false) {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
