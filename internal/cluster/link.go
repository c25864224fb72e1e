package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/saddle-solver/saddle/fault"
)

// Endpoint is the way to a NATS server.
type Endpoint struct {
	// URL is nats://TOKEN@HOST:PORT, or several with commas. It may say tls://, and have USER:PASSWORD for the token.
	URL string
	// CAFile, if set, has the certificates that vouch for the server, in place of the system's.
	CAFile string

	embedded nats.InProcessConnProvider
}

// link is a connection to a server.
type link struct {
	conn    *nats.Conn
	streams jetstream.JetStream
	servers []*url.URL
	// secret signs the messages where the server lets anybody in, and is empty where it does the checking itself.
	secret string
	// dropped is signalled when the connection breaks. It mends itself.
	dropped chan struct{}
}

func (e Endpoint) servers() (servers []*url.URL, _ error) {
	for address := range strings.SplitSeq(e.URL, ",") {
		server, err := url.Parse(strings.TrimSpace(address))
		if err != nil || server.Hostname() == "" || !slices.Contains([]string{"nats", "tls"}, server.Scheme) {
			return nil, fault.Input("that is no NATS URL; give one such as nats://TOKEN@HOST:PORT or tls://TOKEN@HOST:PORT")
		}
		servers = append(servers, server)
	}
	return servers, nil
}

// errUnreachable marks a server that may yet come up.
var errUnreachable = errors.New("no server answers")

func (e Endpoint) connect() (_ *link, err error) {
	l := &link{dropped: make(chan struct{}, 1)}
	if l.servers, err = e.servers(); err != nil {
		return nil, err
	}
	options := []nats.Option{
		nats.Name("saddle"), nats.MaxReconnects(-1), nats.ReconnectWait(heartbeat), nats.Timeout(patience / 4),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { signal(l.dropped) }),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // the default one prints
	}
	if e.embedded != nil {
		options = append(options, nats.InProcessServer(e.embedded))
	}
	if e.CAFile != "" {
		if err := nats.RootCAs(e.CAFile)(new(nats.Options)); err != nil {
			return nil, fault.Input("the certificate authority's file: %w", err)
		}
		options = append(options, nats.RootCAs(e.CAFile))
	}
	if l.conn, err = nats.Connect(l.url(), options...); err != nil {
		return nil, l.explain(err)
	}
	if !l.conn.AuthRequired() {
		l.secret = l.servers[0].User.String()
	}
	l.streams, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(patience))
	return l, err
}

// explain words an error of the connection, and leaves the token out.
func (l *link) explain(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch refused := strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR); {
	case refused && l.servers[0].User == nil:
		return l.needsToken()
	case refused:
		return fault.Input("%s refuses the token; use the URL that the coordinator printed", l.host())
	case untrusted:
		return fault.Input("%s: %w; --tls-ca names the authority to trust", l.host(), err)
	case errors.Is(err, nats.ErrSecureConnWanted):
		return fault.Input("%s does not offer TLS; the coordinator needs --tls-cert and --tls-key for that", l.host())
	}
	return fmt.Errorf("%w at %s (%w)", errUnreachable, l.host(), err)
}

func (l *link) needsToken() error {
	return fault.Input("%s needs a token, as in nats://TOKEN@%[1]s; use the URL that the coordinator printed", l.host())
}

// isOpen reports whether neither the server nor a secret keeps strangers out.
func (l *link) isOpen() bool { return l.secret == "" && !l.conn.AuthRequired() }

// inventToken gives an open link a secret, which its URL then carries as a token.
func (l *link) inventToken() {
	l.secret = rand.Text()
	for _, server := range l.servers {
		server.User = url.User(l.secret)
	}
}

func (l *link) host() string { return l.servers[0].Host }

func (l *link) url() string {
	urls := make([]string, len(l.servers))
	for i, server := range l.servers {
		urls[i] = server.String()
	}
	return strings.Join(urls, ",")
}

// hello is the subject on which the coordinators with this secret welcome workers.
func (l *link) hello() string { return fmt.Sprintf("saddle.hello.%x", l.sign("hello", nil)[:8]) }

// closing is the subject on which a coordinator names its session once that has finished.
// One that ends its embedded server then names [everySession], for workers that came too late.
func (l *link) closing() string { return l.hello() + ".closing" }

// closed returns why the connection has given up, or nil if it has not.
func (l *link) closed() error {
	if !l.conn.IsClosed() {
		return nil
	}
	return l.explain(cmp.Or(l.conn.LastError(), nats.ErrConnectionClosed))
}

// createStreams makes what all coordinators on a server share, unless it is there, perhaps with an operator's own settings.
func (l *link) createStreams(ctx context.Context) error {
	for _, config := range []jetstream.StreamConfig{
		{Name: jobsStream, Subjects: []string{everySession.jobs()}, Retention: jetstream.WorkQueuePolicy},
		{Name: provedStream, Subjects: []string{run("*").all()}},
	} {
		if _, err := l.streams.CreateStream(ctx, config); err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, nats.ErrNoResponders) {
				return fault.Input("%s has no JetStream; start that server with --jetstream", l.host())
			}
			return fmt.Errorf("creating the stream %s: %w", config.Name, err)
		}
	}
	return nil
}

// purge drops a stream's messages with this subject.
func (l *link) purge(ctx context.Context, name, subject string) error {
	stream, err := l.streams.Stream(ctx, name)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(subject))
}

// signal wakes whoever waits on a channel with room for one, without waiting itself.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
