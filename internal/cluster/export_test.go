package cluster

import (
	"context"
	"crypto/tls"
)

// SpeakNextProtocol makes this process one of a later, incompatible release.
func SpeakNextProtocol() { protocol++ }

// JoinableHost is joinableHost.
func JoinableHost(host string, secure *tls.Config) string { return joinableHost(host, secure) }

// RoundTrip packs a message and unpacks it, each on a link of its own.
func RoundTrip(ctx context.Context, from, to Endpoint, sent []byte) (received []byte, _ error) {
	sender, err := from.connect()
	if err != nil {
		return nil, err
	}
	defer sender.conn.Close()
	receiver, err := to.connect()
	if err != nil {
		return nil, err
	}
	defer receiver.conn.Close()
	data, err := sender.pack(ctx, "subject", sent)
	if err == nil {
		err = receiver.unpack(ctx, "subject", data, &received)
	}
	return received, err
}
