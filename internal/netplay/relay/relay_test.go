package relay_test

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/netplay/relay"
	"github.com/formc/formc/internal/netplay/simulate"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
)

// running is a relay on loopback.
type running struct{ host string }

func serve(t *testing.T, options relay.Options, certificate *tls.Certificate) running {
	listener := must.Get(net.Listen("tcp", relay.Loopback(":0")))
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	options.Timeout = time.Minute // the machine may be busy
	go func() { done <- relay.New(options).Serve(ctx, listener, certificate, 0) }()
	t.Cleanup(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return running{listener.Addr().String()}
}

func (r running) get(path string) (status int, body string) {
	response := must.Get(http.Get("http://" + r.host + path))
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(must.Get(io.ReadAll(response.Body)))
}

func (r running) dial(t *testing.T, name string, options *websocket.DialOptions) (*websocket.Conn, int) {
	conn, response, err := websocket.Dial(t.Context(), "ws://"+r.host+"/match/"+name, options)
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, response.StatusCode
}

func start() wire.Start {
	return wire.Start{Setup: must.Get(play.Setup(simulate.Arena(2).Form, []string{"length=100000"}))}
}

// join gives a player who starts the match alone.
func (r running) join(t *testing.T, name string) *netplay.Session {
	rules := simulate.Arena(2)
	options := netplay.Options{Seat: peer.AnySeat, Secret: "secret", Quorum: 1, Start: start()}
	session := must.Get(netplay.Join(t.Context(), rules, must.Get(netplay.ParseAddress("ws://"+r.host+"/match/"+name)), options))
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func playUntil(t *testing.T, session *netplay.Session, done func() bool) {
	input := session.Follow(play.Random(simulate.Arena(2).Form, 1))
	for session.Update(input); !done(); session.Update(input) {
		if session.Reason != 0 || session.Wait(t.Context()) != nil {
			t.Fatalf("the session has ended: %v", session.Err())
		}
	}
}

func TestTheLimitsAndTheRoutes(t *testing.T) {
	r := serve(t, relay.Options{Matches: 1, Connections: 2, Origins: []string{"*.games.test"}}, nil)
	from := func(origin string) *websocket.DialOptions {
		return &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
	}
	for _, c := range []struct {
		name    string
		options *websocket.DialOptions
		want    int
	}{
		{"..%2fup", nil, 400},
		{strings.Repeat("n", 65), nil, 400},
		{"one", from("http://localhost:8000"), 101},
		{"two", nil, 503},
		{"one", from("https://my.games.test"), 101},
		{"one", nil, 503},
	} {
		if _, status := r.dial(t, c.name, c.options); status != c.want {
			t.Errorf("%s gives the status %d, not %d", c.name, status, c.want)
		}
	}
	if _, status := serve(t, relay.Options{}, nil).dial(t, "one", from("https://other.test")); status != 403 {
		t.Errorf("a stranger's page gets the status %d", status)
	}
	if status, body := r.get("/healthz"); status != 200 || body != "ok\n" {
		t.Errorf("the health is %d, %q", status, body)
	}
	_, metrics := r.get("/metrics")
	for _, want := range []string{"\nformc_relay_matches 1\n", "\nformc_relay_connections 2\n", "# TYPE formc_relay_refusals_total counter\nformc_relay_refusals_total 2\n"} {
		if !strings.Contains(metrics, want) {
			t.Errorf("the metrics lack %q:\n%s", want, metrics)
		}
	}
}

func lastWords(t *testing.T, conn *websocket.Conn) (heard string) {
	for {
		_, packet, err := conn.Read(t.Context())
		if heard += string(packet); err != nil {
			return heard
		}
	}
}

func TestBadMessagesDropOnlyTheirSender(t *testing.T) {
	r := serve(t, relay.Options{}, nil)
	player := r.join(t, "one")
	for want, send := range map[string]func(*websocket.Conn) error{
		"it sends text": func(c *websocket.Conn) error { return c.Write(t.Context(), websocket.MessageText, []byte("hello")) },
		"more than 1200 bytes": func(c *websocket.Conn) error {
			return c.Write(t.Context(), websocket.MessageBinary, make([]byte, 20_000))
		},
		"speaks version 7": func(c *websocket.Conn) error {
			return c.Write(t.Context(), websocket.MessageBinary, []byte("\x00\x00H\x05FNET\x07"))
		},
	} {
		conn, _ := r.dial(t, "one", nil)
		if err := send(conn); err != nil {
			t.Fatal(err)
		}
		if heard := lastWords(t, conn); !strings.Contains(heard, want) {
			t.Errorf("the relay says %q, not %q", heard, want)
		}
	}
	playUntil(t, player, func() bool { return player.Confirmed() >= 5 })
}

func TestASpectatorThatHangsStallsNobody(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	r := serve(t, relay.Options{Referee: simulate.Arena(2)}, nil)
	player := r.join(t, "one")
	idler := must.Get(netplay.Join(t.Context(), simulate.Arena(2), player.Address, netplay.Options{Seat: peer.Spectator, Start: start()}))
	defer func() { _ = idler.Close() }()
	playUntil(t, player, func() bool { return player.Confirmed() >= peer.Horizon+20 })
}

func TestAMatchThatIsBusyHoldsUpNoOther(t *testing.T) {
	stuck, free := make(chan struct{}), make(chan struct{})
	defer close(free)
	r := serve(t, relay.Options{Connections: math.MaxInt, Tell: func(match, _ string) {
		if match == "busy" {
			close(stuck)
			<-free
		}
	}}, nil)
	conn, _ := r.dial(t, "busy", nil)
	must.Get(0, conn.Write(t.Context(), websocket.MessageText, nil))
	<-stuck
	waiting := must.Get(net.Dial("tcp", r.host))
	defer func() { _ = waiting.Close() }()
	must.Get(io.WriteString(waiting, "GET /match/busy HTTP/1.0\r\n\r\n"))
	for metrics := ""; !strings.Contains(metrics, "\nformc_relay_connections 2\n"); {
		_, metrics = r.get("/metrics")
	}
	if _, status := r.dial(t, "other", nil); status != 101 {
		t.Errorf("another match gives the status %d", status)
	}
}

func TestAGuestGetsAsFarAsAHostWhoLeaves(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	const until = 20
	rules, options := simulate.Arena(2), netplay.Options{Seat: peer.AnySeat, Secret: "host", Quorum: 1, Start: start()}
	host := must.Get(netplay.Host(t.Context(), rules, ":0", relay.Options{Timeout: time.Minute}, options))
	options.Seat = peer.Spectator
	guest := must.Get(netplay.Join(t.Context(), rules, host.Address, options))
	defer func() { _ = guest.Close() }()
	must.Get(0, host.Play(t.Context(), play.Idle(rules.Form), until))
	ended := make(chan error)
	go func() { ended <- guest.Play(t.Context(), play.Idle(rules.Form), until) }()
	if err := errors.Join(host.Close(), <-ended); err != nil || guest.Confirmed() < until {
		t.Errorf("the guest ends at tick %d: %v", guest.Confirmed(), err)
	}
}

func TestStoppingLetsMatchesGoOnAndThenTellsThem(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	logs := t.TempDir()
	server := relay.New(relay.Options{Logs: logs, Timeout: time.Minute})
	web := httptest.NewServer(server)
	defer web.Close()
	r := running{host: web.Listener.Addr().String()}
	player := r.join(t, "one")
	grace, end := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() { server.Stop(grace); close(stopped) }()
	playUntil(t, player, func() bool { status, _ := r.get("/healthz"); return status == 503 })
	if _, status := r.dial(t, "two", nil); status != 503 {
		t.Errorf("a new match gets the status %d", status)
	}
	from := player.Confirmed()
	playUntil(t, player, func() bool { return player.Confirmed() >= from+30 })
	end()
	playUntil(t, player, func() bool { return player.Reason != 0 })
	if err := player.Err(); !errors.Is(err, netplay.ErrDisconnected) || !strings.Contains(err.Error(), "the relay is stopping") {
		t.Errorf("the player is told: %v", err)
	}
	<-stopped
	if log := must.Get(gamelog.ReadFile(filepath.Join(logs, "one.relay.log"))); log.Flaw != nil || log.Last < from+10 {
		t.Errorf("the log ends at tick %d: %v", log.Last, log.Flaw)
	}
}

func TestTLS(t *testing.T) {
	authority := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer authority.Close()
	r := serve(t, relay.Options{}, &authority.TLS.Certificates[0])
	conn, _, err := websocket.Dial(t.Context(), "wss://"+r.host+"/match/one", &websocket.DialOptions{HTTPClient: authority.Client()})
	if err != nil {
		t.Fatal(err)
	}
	if err := conn.Write(t.Context(), websocket.MessageBinary, []byte("\x00\x00H\x05FNET\x07")); err != nil || !strings.Contains(lastWords(t, conn), "version 7") {
		t.Errorf("no answer comes: %v", err)
	}
}

func TestADatagramNeedsItsSendersToken(t *testing.T) {
	direct := must.Get(relay.Listen(":0", relay.Options{}))
	defer direct.Stop()
	if !direct.Addr().Addr().IsLoopback() {
		t.Fatalf("it listens at %v", direct.Addr())
	}
	exchange := func(conn net.Conn, token, packet string) string {
		answer := make([]byte, 2000)
		must.Get(conn.Write([]byte(token + packet)))
		must.Get(0, conn.SetReadDeadline(time.Now().Add(time.Minute)))
		return string(answer[:must.Get(conn.Read(answer))])
	}
	const hello, none = "\x00\x00H\x05FNET\x07", "\x00\x00\x00\x00\x00\x00\x00\x00"
	owner, other := must.Get(net.Dial("udp", direct.Addr().String())), must.Get(net.Dial("udp", direct.Addr().String()))
	defer func() { _, _ = owner.Close(), other.Close() }()
	token := exchange(owner, none, hello)
	if answer := exchange(other, token, hello); len(token) != relay.TokenSize || len(answer) != relay.TokenSize || answer == token {
		t.Errorf("another's token %x gets the answer %x", token, answer)
	}
	answer := exchange(owner, token, hello)
	if !strings.HasPrefix(answer, token) || !strings.Contains(answer, "version 7") {
		t.Errorf("its own gets %q", answer)
	}
	must.Get(owner.Write(binary.AppendUvarint([]byte(token), uint64(len(answer)-relay.TokenSize-2)))) // so that the host need not wait
}
